//! The waves of one workgroup, and the barriers at which they meet.

use std::ops::Range;

use super::races::Epochs;
use super::wave::{Context, Stop, Wave};
use super::{Event, Invocation, Watch, races, shuffle};

/// What the waves of a workgroup have in common.
#[derive(Default)]
pub struct Common {
    pub memory: Vec<u32>,
    pub history: Vec<races::History>,
    pub epochs: Epochs,
}

pub struct Team {
    waves: Vec<Wave>,
    common: Common,
    invocations: Vec<Invocation>,
    /// The waves that can move, and those that wait at a barrier.
    ready: Vec<usize>,
    waiting: Vec<usize>,
    most_steps: u64,
}

impl Team {
    pub fn new(context: &mut Context, groups: u32, width: u32) -> Self {
        let lanes = groups * context.program.lanes();
        let waves =
            (0..lanes.div_ceil(width)).map(|_| Wave::new(context, width.min(lanes) as usize)).collect();
        Self {
            waves,
            common: Common::default(),
            invocations: Vec::new(),
            ready: Vec::new(),
            waiting: Vec::new(),
            most_steps: 0,
        }
    }

    pub fn start(&mut self, context: &Context, groups: Range<u32>, random: Option<&mut fastrand::Rng>) {
        self.invocations.clear();
        for group in groups {
            self.invocations.extend((0..context.program.lanes()).map(|local| Invocation { group, local }));
        }
        if let Some(random) = random {
            shuffle(&mut self.invocations, random);
        }
        let shares = self.invocations.chunks(self.waves[0].width());
        self.ready.extend(0..shares.len());
        self.waves
            .iter_mut()
            .zip(shares)
            .for_each(|(wave, invocations)| wave.start(invocations, context.groups));

        self.common.memory.clear();
        self.common.memory.resize(context.program.workgroup_words as usize, 0);
        self.common.history.clear();
        self.common.epochs = Epochs::default();
        self.most_steps = 0;
    }

    pub fn is_finished(&self) -> bool {
        self.ready.is_empty()
    }

    pub fn most_steps(&self) -> u64 {
        self.most_steps
    }

    /// Runs one wave until it stops. If `interruptible`, it also stops before each access to shared memory.
    pub fn advance(
        &mut self,
        context: &mut Context,
        random: &mut fastrand::Rng,
        interruptible: bool,
    ) -> Stop {
        let chosen = random.u32(..self.ready.len() as u32) as usize;
        let wave = &mut self.waves[self.ready[chosen]];
        let stop = wave.run(context, &mut self.common, interruptible);
        self.most_steps = self.most_steps.max(wave.steps);
        match stop {
            Stop::Interrupted | Stop::OverBudget => {}
            Stop::Finished => drop(self.ready.swap_remove(chosen)),
            Stop::Barrier { .. } => self.waiting.push(self.ready.swap_remove(chosen)),
        }
        // A wave that has returned counts as arrived, so that a kernel with a divergent barrier still ends.
        if self.ready.is_empty() && !self.waiting.is_empty() {
            self.release(context);
        }
        stop
    }

    fn release(&mut self, context: &mut Context) {
        std::mem::swap(&mut self.ready, &mut self.waiting);
        if let Stop::Barrier { storage, workgroup, line } = self.waves[self.ready[0]].last_stop {
            self.common.epochs.pass(storage, workgroup);
            if context.monitor.watch == Watch::Everything {
                context.monitor.events.push(Event::Barrier { group: self.invocations[0].group, line });
            }
        }
    }
}
