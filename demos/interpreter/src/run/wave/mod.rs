//! Runs instructions, each over all the lanes of a wave.

mod memory;

use std::mem::take;

use super::context::Context;
use super::shared::Shared;
use super::{Invocation, Watch};
use crate::program::{
    ACTIVE, Instruction, LOCAL_INDEX, NOWHERE, Place, Program, Register, WORKGROUP_COUNT,
    WORKGROUP_ID,
};

/// Where a wave stops before it must, so that another can go first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Yield {
    Never,
    BeforeSharedAccess,
    Held(Hold),
}

/// An access that is put off for as long as anything else can run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hold {
    pub site: usize,
    /// With none, every invocation is held.
    pub invocation: Option<Invocation>,
    /// Whether to leave out the barriers that do not cover the site's memory. A GPU may move the
    /// access past them.
    pub past_wrong_barriers: bool,
}

impl Yield {
    /// Whether a wave of these invocations stops before this access.
    fn stops_at(self, program: &Program, site: usize, place: Place, wave: &[Invocation]) -> bool {
        match self {
            Self::Never => false,
            Self::BeforeSharedAccess => program.variables[place.variable].is_contested(),
            Self::Held(hold) => {
                hold.site == site && hold.invocation.is_none_or(|held| wave.contains(&held))
            }
        }
    }

    fn skips_barrier(self, program: &Program, storage: bool, workgroup: bool) -> bool {
        let Self::Held(Hold {
            site,
            past_wrong_barriers: true,
            ..
        }) = self
        else {
            return false;
        };
        let in_storage = program.variables[program.sites[site].variable].is_buffer();
        if in_storage { !storage } else { !workgroup }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    Interrupted,
    Barrier {
        storage: bool,
        workgroup: bool,
        line: u32,
    },
    Finished,
    OverBudget,
}

/// How far a loop that is under way has got.
#[derive(Clone, Copy, Default)]
struct Progress {
    rounds: u64,
    /// The wave's steps at the end of the first round.
    since: u64,
}

pub struct Wave {
    registers: Vec<Box<[u32]>>,
    /// Each lane's private variables, one lane after another.
    private: Vec<u32>,
    invocations: Vec<Invocation>,
    next: usize,
    pub steps: u64,
    loops: Vec<Progress>,
    pub last_stop: Stop,
}

impl Wave {
    pub fn new(context: &mut Context, width: usize) -> Self {
        let program = context.program;
        let mut wave = Self {
            registers: vec![vec![0; width].into(); program.registers],
            private: vec![0; width * program.private_words as usize],
            invocations: Vec::new(),
            next: 0,
            steps: 0,
            loops: vec![Progress::default(); program.loops.len()],
            last_stop: Stop::Finished,
        };
        wave.registers[ACTIVE as usize].fill(u32::MAX);
        for (register, count) in WORKGROUP_COUNT.into_iter().zip(context.groups) {
            wave.registers[register as usize].fill(count);
        }
        for instruction in &program.prelude {
            wave.execute(instruction, context, &mut Shared::default());
        }
        wave
    }

    pub fn width(&self) -> usize {
        self.registers[ACTIVE as usize].len()
    }

    pub fn start(&mut self, invocations: &[Invocation], [columns, rows, _]: [u32; 3]) {
        invocations.clone_into(&mut self.invocations);
        self.next = 0;
        self.steps = 0;
        let (used, unused) = self.registers[ACTIVE as usize].split_at_mut(invocations.len());
        used.fill(u32::MAX);
        unused.fill(0);
        let indices = &mut self.registers[LOCAL_INDEX as usize];
        for (index, invocation) in indices.iter_mut().zip(invocations) {
            *index = invocation.local;
        }
        let mut first = 0;
        for same_group in invocations.chunk_by(|a, b| a.group == b.group) {
            let group = same_group[0].group;
            let id = [
                group % columns,
                group / columns % rows,
                group / columns / rows,
            ];
            for (register, id) in WORKGROUP_ID.into_iter().zip(id) {
                self.registers[register as usize][first..][..same_group.len()].fill(id);
            }
            first += same_group.len();
        }
    }

    fn lanes(&self, register: Register) -> &[u32] {
        &self.registers[register as usize]
    }

    fn active_lanes(&self) -> impl Iterator<Item = usize> {
        self.lanes(ACTIVE)
            .iter()
            .enumerate()
            .filter(|(_, active)| **active != 0)
            .map(|(lane, _)| lane)
    }

    fn is_idle(&self) -> bool {
        self.lanes(ACTIVE).iter().fold(0, |any, lane| any | lane) == 0
    }

    /// Lends out one register to be changed, while the others are read.
    fn change(&mut self, register: Register, change: impl FnOnce(&mut [u32], &mut Self)) {
        let mut lanes = take(&mut self.registers[register as usize]);
        change(&mut lanes, self);
        self.registers[register as usize] = lanes;
    }

    pub fn run(&mut self, context: &mut Context, shared: &mut Shared, yielding: Yield) -> Stop {
        self.last_stop = self.run_to_stop(context, shared, yielding);
        self.last_stop
    }

    fn run_to_stop(&mut self, context: &mut Context, shared: &mut Shared, yielding: Yield) -> Stop {
        let program = context.program;
        while let Some(instruction) = program.body.get(self.next) {
            self.next += 1;
            self.steps += 1;
            match *instruction {
                Instruction::SkipIfIdle { to } if self.is_idle() => self.next = to,
                Instruction::Repeat { number, .. } if self.is_idle() => {
                    self.loops[number].rounds = 0
                }
                Instruction::Repeat { to, number } => {
                    let progress = &mut self.loops[number];
                    if progress.rounds == 0 {
                        progress.since = self.steps;
                    }
                    progress.rounds += 1;
                    self.next = to;
                    if self.steps > context.budget {
                        self.report_endless(context, number);
                        return Stop::OverBudget;
                    }
                }
                Instruction::Barrier {
                    storage, workgroup, ..
                } if yielding.skips_barrier(program, storage, workgroup) => {}
                Instruction::Barrier {
                    storage,
                    workgroup,
                    line,
                } if !self.is_idle() => {
                    // An endless loop round a barrier spends the budget of every wave, so it must
                    // spend it faster.
                    self.steps += u64::from(program.lanes() / 2);
                    return Stop::Barrier {
                        storage,
                        workgroup,
                        line,
                    };
                }
                Instruction::Touch {
                    place,
                    words,
                    site,
                    stored,
                } => {
                    if context.monitor.watch != Watch::Nothing {
                        self.touch(context, shared, place, words, site, stored);
                    }
                    if yielding.stops_at(program, site, place, &self.invocations) {
                        return Stop::Interrupted;
                    }
                }
                _ => self.execute(instruction, context, shared),
            }
        }
        Stop::Finished
    }

    /// `current` is the loop in which the budget ran out.
    fn report_endless(&self, context: &mut Context, current: usize) {
        let guilty = self.endless_loop().unwrap_or(current);
        let by = self.invocations[self.active_lanes().next().unwrap_or(0)];
        let line = context.program.loops[guilty];
        context.monitor.endless(line, self.loops[guilty].rounds, by);
    }

    /// The innermost loop that has been going for most of the wave's time. Inner loops have higher
    /// numbers.
    fn endless_loop(&self) -> Option<usize> {
        self.loops
            .iter()
            .rposition(|progress| progress.rounds > 0 && progress.since < self.steps / 2)
    }

    /// The instructions that carry straight on to the next.
    fn execute(&mut self, instruction: &Instruction, context: &mut Context, shared: &mut Shared) {
        match *instruction {
            Instruction::Constant { to, bits } => self.registers[to as usize].fill(bits),
            Instruction::Compute { op, to, from } => self.change(to, |out, wave| {
                op.apply(out, from.map(|register| wave.lanes(register)))
            }),
            Instruction::Assign { to, from } => self.change(to, |out, wave| {
                for (out, (value, active)) in out
                    .iter_mut()
                    .zip(wave.lanes(from).iter().zip(wave.lanes(ACTIVE)))
                {
                    *out = (value & active) | (*out & !active);
                }
            }),
            Instruction::Index {
                to,
                base,
                index,
                length,
                stride,
            } => {
                let length = self.lanes(length)[0];
                self.change(to, |out, wave| {
                    for (out, (&base, &index)) in out
                        .iter_mut()
                        .zip(wave.lanes(base).iter().zip(wave.lanes(index)))
                    {
                        *out = if index < length && base != NOWHERE {
                            base.wrapping_add(index.wrapping_mul(stride))
                        } else {
                            NOWHERE
                        };
                    }
                });
            }
            Instruction::CheckIndex {
                index,
                length,
                ref indexed,
                line,
            } => {
                let length = self.lanes(length)[0];
                if context.monitor.watch != Watch::Nothing
                    && let Some(lane) = self
                        .active_lanes()
                        .filter(|&lane| self.lanes(index)[lane] >= length)
                        .min_by_key(|&lane| self.lanes(index)[lane])
                {
                    context.monitor.bad_index(
                        indexed,
                        self.lanes(index)[lane],
                        length,
                        self.invocations[lane],
                        line,
                    );
                }
            }
            Instruction::Split { condition, rest } => self.change(ACTIVE, |active, wave| {
                wave.change(rest, |rest, wave| {
                    for ((active, rest), condition) in
                        active.iter_mut().zip(rest).zip(wave.lanes(condition))
                    {
                        let before = *active;
                        *active = before & condition;
                        *rest = before & !condition;
                    }
                });
            }),
            Instruction::Swap { other } => self.registers.swap(ACTIVE as usize, other as usize),
            Instruction::Park { waiting } => {
                self.merge(waiting, ACTIVE);
                self.registers[ACTIVE as usize].fill(0);
            }
            Instruction::Resume { waiting } => self.merge(ACTIVE, waiting),
            _ => self.access_memory(instruction, context, shared),
        }
    }

    fn merge(&mut self, into: Register, from: Register) {
        self.change(into, |into, wave| {
            for (into, from) in into.iter_mut().zip(wave.lanes(from)) {
                *into |= from;
            }
        });
    }
}
