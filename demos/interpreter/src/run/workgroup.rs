//! The waves of one workgroup, and the barriers at which they meet.

use std::collections::VecDeque;
use std::ops::Range;

use super::context::Context;
use super::shared::Shared;
use super::wave::{Hold, Stop, Wave, Yield};
use super::{Event, Invocation, Watch};

/// A workgroup that is under way. Small ones that never cooperate may be packed into one of these.
pub struct Workgroup {
    waves: Vec<Wave>,
    shared: Shared,
    invocations: Vec<Invocation>,
    /// The waves that can move, and those that wait at a barrier.
    ready: Vec<usize>,
    waiting: Vec<usize>,
    /// Those that are held back before a site, in the order that they reached it.
    held: VecDeque<usize>,
    most_steps: u64,
}

impl Workgroup {
    pub fn new(context: &mut Context, groups: u32, width: u32) -> Self {
        let lanes = groups * context.program.lanes();
        let waves = (0..lanes.div_ceil(width))
            .map(|_| Wave::new(context, width.min(lanes) as usize))
            .collect();
        Self {
            waves,
            shared: Shared::default(),
            invocations: Vec::new(),
            ready: Vec::new(),
            waiting: Vec::new(),
            held: VecDeque::new(),
            most_steps: 0,
        }
    }

    /// `arrange` puts the invocations in the order that they are dealt to waves.
    pub fn start(
        &mut self,
        context: &Context,
        groups: Range<u32>,
        arrange: impl FnOnce(&mut [Invocation]),
    ) {
        self.invocations.clear();
        for group in groups {
            self.invocations
                .extend((0..context.program.lanes()).map(|local| Invocation { group, local }));
        }
        arrange(&mut self.invocations);
        let shares = self.invocations.chunks(self.waves[0].width());
        self.ready.extend(0..shares.len());
        for (wave, invocations) in self.waves.iter_mut().zip(shares) {
            wave.start(invocations, context.groups);
        }
        self.shared.reset(context.program.workgroup_words);
        self.most_steps = 0;
    }

    pub fn is_finished(&self) -> bool {
        self.ready.is_empty() && self.held.is_empty()
    }

    pub fn most_steps(&self) -> u64 {
        self.most_steps
    }

    /// Runs any one wave that can move, until it stops.
    pub fn advance_any(
        &mut self,
        context: &mut Context,
        random: &mut fastrand::Rng,
        yielding: Yield,
    ) -> Stop {
        let chosen = random.u32(..self.ready.len() as u32) as usize;
        self.advance(chosen, context, yielding)
    }

    /// Lets the wave that has been held longest go on. Then runs waves, one by one, until every one
    /// is held, waits for one that is, or has finished. Returns false if the budget ran out.
    pub fn advance_holding(&mut self, context: &mut Context, hold: Hold) -> bool {
        if let Some(oldest) = self.held.pop_front() {
            self.ready.push(oldest);
        }
        while let Some(last) = self.ready.len().checked_sub(1) {
            if self.advance(last, context, Yield::Held(hold)) == Stop::OverBudget {
                return false;
            }
        }
        true
    }

    fn advance(&mut self, chosen: usize, context: &mut Context, yielding: Yield) -> Stop {
        let wave = &mut self.waves[self.ready[chosen]];
        let stop = wave.run(context, &mut self.shared, yielding);
        self.most_steps = self.most_steps.max(wave.steps);
        match stop {
            Stop::Interrupted if matches!(yielding, Yield::Held(_)) => {
                self.held.push_back(self.ready.swap_remove(chosen));
            }
            Stop::Interrupted | Stop::OverBudget => {}
            Stop::Finished => {
                self.ready.swap_remove(chosen);
            }
            Stop::Barrier { .. } => self.waiting.push(self.ready.swap_remove(chosen)),
        }
        // A wave that has returned counts as arrived, so that a kernel with a divergent barrier
        // still ends.
        if self.ready.is_empty() && self.held.is_empty() && !self.waiting.is_empty() {
            self.release(context);
        }
        stop
    }

    fn release(&mut self, context: &mut Context) {
        std::mem::swap(&mut self.ready, &mut self.waiting);
        if let Stop::Barrier {
            storage,
            workgroup,
            line,
        } = self.waves[self.ready[0]].last_stop
        {
            self.shared.epochs.pass(storage, workgroup);
            if context.monitor.watch == Watch::Everything {
                context.monitor.events.push(Event::Barrier {
                    group: self.invocations[0].group,
                    line,
                });
            }
        }
    }
}
