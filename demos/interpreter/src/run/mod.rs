//! One dispatch of a program. A *wave* is some lanes that move in step; the schedule decides which
//! wave moves next.

mod context;
mod coverage;
mod monitor;
mod order;
mod races;
mod reorder;
mod shared;
mod wave;
mod wording;
mod workgroup;

use std::collections::HashMap;

use crate::program::{Access, Program};
use analysis::Finding;
use context::Context;
pub(crate) use coverage::Coverage;
use monitor::Monitor;
use wave::{Stop, Yield};
use workgroup::Workgroup;

/// How many instructions one wave may run before its loop is judged endless.
pub const DEFAULT_BUDGET: u64 = 20_000_000;
/// WebGPU's default `maxComputeWorkgroupsPerDimension`.
pub const MOST_GROUPS: u32 = plan::grid::MOST_GROUPS;
/// How many workgroups a seeded schedule has under way at once.
const GROUPS_AT_ONCE: usize = 4;
/// The lanes that the fastest schedule moves at once: those of WebGPU's largest workgroup.
const WIDEST_WAVE: u32 = 256;
/// A wave that has run this many instructions is left to finish, so that an endless loop is found
/// once, not in every wave.
const LONG_RUNNING: u64 = 100_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Schedule {
    /// The widest waves, in order.
    Fastest,
    /// Waves of `width` lanes. The seed shuffles lanes and workgroups, and picks a wave at each
    /// shared access.
    Seeded { seed: u64, width: u32 },
}

impl Schedule {
    /// Lets the seed choose the width too, from those of real GPUs and narrower.
    pub fn from_seed(seed: u64) -> Self {
        Self::Seeded {
            seed,
            width: [32, 8, 64, 16, 4][(seed % 5) as usize],
        }
    }
}

/// What a run looks out for, beyond endless loops.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Watch {
    Nothing,
    /// Races, accesses out of bounds, and results that depend on the order of atomics.
    Faults,
    /// Those, and an [`Event`] for everything that invocations do to memory that they share.
    Everything,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
pub struct Invocation {
    /// Workgroups are numbered along x, then y, then z.
    pub group: u32,
    pub local: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub enum Event {
    /// `value` is the word that was read, or that the memory holds afterwards.
    Access {
        by: Invocation,
        access: Access,
        variable: String,
        word: u32,
        value: u32,
        line: u32,
    },
    /// Every invocation of a workgroup has reached a barrier, and may go on.
    Barrier { group: u32, line: u32 },
}

/// The words that each invocation has read or written, in each of the program's variables.
pub type Traffic = HashMap<(usize, Invocation), u64>;

pub struct Run<'a> {
    context: Context<'a>,
    /// The buffers as they started, if the dispatch may have to be run again in other orders.
    input: Option<Vec<Vec<u32>>>,
    schedule: Schedule,
    random: fastrand::Rng,
    /// The workgroups that have not started, last first. In order they need no list.
    shuffled: Vec<u32>,
    started: u32,
    total: u32,
    under_way: Vec<Workgroup>,
    /// Those that have finished, whose registers the next can use.
    spare: Vec<Workgroup>,
}

impl<'a> Run<'a> {
    /// `buffers` go with [`Program::buffers`]. As in WebGPU's indirect dispatch, a count past the
    /// limit runs nothing.
    pub fn new(
        program: &'a Program,
        buffers: &'a mut [Vec<u32>],
        groups: [u32; 3],
        schedule: Schedule,
        watch: Watch,
    ) -> Self {
        let within_limit = groups.iter().all(|&count| count <= MOST_GROUPS);
        let total = if within_limit {
            groups
                .iter()
                .fold(1u32, |total, &count| total.saturating_mul(count))
        } else {
            0
        };
        let mut random = fastrand::Rng::with_seed(0);
        let mut shuffled = Vec::new();
        if let Schedule::Seeded { seed, .. } = schedule {
            random.seed(seed);
            shuffled.extend(0..total);
            shuffle(&mut shuffled, &mut random);
        }
        let monitor = Monitor::new(program, groups, watch);
        let input = (watch != Watch::Nothing && program.order_sensitive.contains(&true))
            .then(|| buffers.to_vec());
        let context = Context {
            program,
            buffers,
            groups,
            monitor,
            budget: DEFAULT_BUDGET,
        };
        Self {
            context,
            input,
            schedule,
            random,
            shuffled,
            started: 0,
            total,
            under_way: Vec::new(),
            spare: Vec::new(),
        }
    }

    pub fn with_budget(mut self, instructions: u64) -> Self {
        self.context.budget = instructions;
        self
    }

    /// Counts the words that each invocation uses, for [`Self::take_traffic`].
    pub fn counting(mut self) -> Self {
        self.context.monitor.traffic = Some(Traffic::new());
        self
    }

    pub fn take_traffic(&mut self) -> Traffic {
        self.context.monitor.traffic.take().unwrap_or_default()
    }

    pub(crate) fn coverage(&self) -> &Coverage {
        &self.context.monitor.coverage
    }

    /// A line with atomics that nothing has ordered, whether or not that changes the result.
    pub(crate) fn unordered_atomics(&self) -> Option<u32> {
        self.context.monitor.suspects.first_line()
    }

    /// Moves one wave on, to its next access to shared memory or its next barrier. Returns false at
    /// the end.
    pub fn step(&mut self) -> bool {
        self.start_workgroups();
        if self.under_way.is_empty() {
            return false;
        }
        let seeded = self.schedule != Schedule::Fastest;
        let long_running = self
            .under_way
            .iter()
            .position(|workgroup| workgroup.most_steps() > LONG_RUNNING);
        let chosen =
            long_running.unwrap_or_else(|| self.random.u32(..self.under_way.len() as u32) as usize);
        let workgroup = &mut self.under_way[chosen];
        let yielding = if seeded && long_running.is_none() {
            Yield::BeforeSharedAccess
        } else {
            Yield::Never
        };
        if workgroup.advance_any(&mut self.context, &mut self.random, yielding) == Stop::OverBudget
        {
            self.under_way.clear();
            self.started = self.total;
        } else if workgroup.is_finished() {
            self.spare.push(self.under_way.swap_remove(chosen));
        }
        true
    }

    /// The events since the last call, when watching everything.
    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.context.monitor.events)
    }

    /// Runs to the end.
    pub fn finish(mut self) -> Vec<Finding> {
        while self.step() {}
        let Context {
            program,
            groups,
            budget,
            mut monitor,
            ..
        } = self.context;
        if let Some(input) = &self.input {
            let dispatch = reorder::Dispatch {
                program,
                input,
                groups,
                budget,
            };
            monitor.judge_order(|suspect| dispatch.difference(suspect));
        }
        monitor.findings
    }

    fn start_workgroups(&mut self) {
        let program = self.context.program;
        let (at_once, packed, width) = match self.schedule {
            Schedule::Seeded { width, .. } => (GROUPS_AT_ONCE, 1, width.clamp(1, program.lanes())),
            Schedule::Fastest if program.cooperates() => (1, 1, program.lanes()),
            // Small workgroups that never meet at a barrier can share a wave.
            Schedule::Fastest => (
                1,
                (WIDEST_WAVE / program.lanes()).min(self.total),
                WIDEST_WAVE / program.lanes() * program.lanes(),
            ),
        };
        while self.under_way.len() < at_once && self.started < self.total {
            let mut workgroup = self
                .spare
                .pop()
                .unwrap_or_else(|| Workgroup::new(&mut self.context, packed, width));
            let first = self.shuffled.pop().unwrap_or(self.started);
            let count = packed.min(self.total - self.started);
            self.started += count;
            workgroup.start(&self.context, first..first + count, |invocations| {
                if self.schedule != Schedule::Fastest {
                    shuffle(invocations, &mut self.random);
                }
            });
            self.under_way.push(workgroup);
        }
    }
}

/// The library's shuffle draws a `usize`, so it would give a seed one order natively and another in
/// wasm.
fn shuffle<T>(items: &mut [T], random: &mut fastrand::Rng) {
    for last in 1..items.len() {
        items.swap(last, random.u32(..=last as u32) as usize);
    }
}
