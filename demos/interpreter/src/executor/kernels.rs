//! Compiles each shader the first time that a plan needs it, and dispatches it.

use std::collections::hash_map::{Entry, HashMap};
use std::sync::Arc;

use analysis::{Finding, Source};
use plan::{BufferId, Dispatch};
use text::Name;
use wgsl::{Library, Module, Shader};

use super::{Memory, Result};
use crate::lower::Options;
use crate::program::Program;
use crate::run::{DEFAULT_BUDGET, Run, Schedule, Watch};

/// The book's shaders are few, but a reader can go on editing for ever.
const MOST_PROGRAMS: usize = 256;
const SHUFFLED: Schedule = Schedule::Seeded { seed: 0, width: 32 };

/// The compiled programs.
#[derive(Default)]
pub struct Kernels {
    /// Where the dispatches' shaders are found.
    pub library: Arc<Library>,
    programs: HashMap<(Arc<Module>, Option<u32>), Program>,
    dispatches: u64,
    /// When checking, the schedule that the dispatches start from, and the budget of each wave.
    checking: Option<(Schedule, u64)>,
    /// When checking, what has been found so far, and in which shader.
    pub findings: Vec<(Shader, Finding)>,
}

impl Kernels {
    /// Runs every dispatch under the checker, which is much slower.
    pub fn checking() -> Self {
        Self::checking_with(SHUFFLED, DEFAULT_BUDGET)
    }

    pub fn checking_with(schedule: Schedule, budget: u64) -> Self {
        Self {
            checking: Some((schedule, budget)),
            ..Self::default()
        }
    }

    /// A buffer that is `lent` is used in preference to one in `memory`.
    pub fn dispatch(
        &mut self,
        dispatch: &Dispatch,
        memory: &mut Memory,
        lent: &mut [(BufferId, Vec<u32>)],
    ) -> Result<()> {
        let Dispatch {
            shader,
            grid,
            wiring,
            ..
        } = dispatch;

        if self.programs.len() >= MOST_PROGRAMS {
            self.programs.clear();
        }
        let module = self.library.module(shader);
        let size = dispatch.workgroup_size(&module);
        let program = match self.programs.entry((module.clone(), size)) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                let source = Source::parse(&module.source)?;
                if self.checking.is_some() {
                    for finding in source.divergent_barriers() {
                        self.findings.push((shader.clone(), finding));
                    }
                }
                new.insert(Program::compile(
                    &source,
                    &Options::sized(&shader.entries[0], size),
                )?)
            }
        };
        let groups = match dispatch.indirect {
            Some(counts) => [0, 1, 2].map(|axis| memory.words(counts)[axis]),
            None => grid.counts(),
        };

        let ids: Vec<BufferId> = program
            .buffers()
            .map(|buffer| wiring.buffer(Name::new(&buffer.name), |id| memory.contains(id)))
            .collect();
        let mut buffers = vec![Vec::new(); ids.len()];
        let mut exchange = |buffers: &mut [Vec<u32>]| {
            for (&id, words) in ids.iter().zip(buffers) {
                match lent.iter_mut().find(|(own, _)| *own == id) {
                    Some((_, own)) => std::mem::swap(words, own),
                    None => std::mem::swap(words, memory.words(id)),
                }
            }
        };
        exchange(&mut buffers);
        // In perfect step a race can come out right, so the book's bugs get a GPU's disorder.
        let unwatched = if module.is_bug {
            SHUFFLED
        } else {
            Schedule::Fastest
        };
        let (mut schedule, budget) = self.checking.unwrap_or((unwatched, DEFAULT_BUDGET));
        if let Schedule::Seeded { seed, .. } = &mut schedule {
            *seed = seed.wrapping_add(self.dispatches);
        }
        let watch = if self.checking.is_some() {
            Watch::Faults
        } else {
            Watch::Nothing
        };
        self.dispatches += 1;
        // A kernel whose loops have been bounded stops by itself, and says so in its own way.
        let budget = if module.is_guarded { u64::MAX } else { budget };
        let mut findings = Run::new(program, &mut buffers, groups, schedule, watch)
            .with_budget(budget)
            .finish();
        exchange(&mut buffers);

        if self.checking.is_some() {
            for finding in findings {
                self.findings.push((shader.clone(), finding));
            }
            return Ok(());
        }
        // Unwatched, the only finding is an endless loop.
        match findings.pop() {
            Some(endless) => Err(endless),
            None => Ok(()),
        }
    }
}
