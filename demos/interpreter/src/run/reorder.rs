//! Runs a dispatch again with one site held back for as long as it can be, to see whether the
//! result changes.

use std::collections::{HashMap, VecDeque};

use super::context::Context;
use super::monitor::Monitor;
use super::order::{Difference, Suspect};
use super::races::Gap;
use super::wave::Hold;
use super::workgroup::Workgroup;
use super::{GROUPS_AT_ONCE, Watch};
use crate::program::Program;

pub struct Dispatch<'a, 'b> {
    pub program: &'a Program,
    pub input: &'b [Vec<u32>],
    pub groups: [u32; 3],
    pub budget: u64,
}

/// Which invocations and workgroups go first.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Direction {
    Up,
    Down,
}

impl<'a> Dispatch<'a, '_> {
    pub fn difference(&self, suspect: &Suspect) -> Option<Difference<'a>> {
        let [one, other] = [0, 1].map(|side| Hold {
            site: suspect.sites[side],
            // Two stores from one site are told apart by who makes them.
            invocation: (suspect.sites[0] == suspect.sites[1]).then_some(suspect.visits[side].by),
            past_wrong_barriers: suspect.gap() == Gap::WrongBarrier,
        });
        // Both runs go the same way, so that as little else as possible changes between them.
        [Direction::Up, Direction::Down]
            .into_iter()
            .find_map(|direction| {
                self.compare(&self.run(one, direction)?, &self.run(other, direction)?)
            })
    }

    /// `None` if it does not end, as when invocations spin until one that is held back has run.
    fn run(&self, hold: Hold, direction: Direction) -> Option<Vec<Vec<u32>>> {
        let Self {
            program,
            groups,
            budget,
            ..
        } = *self;
        let mut buffers = self.input.to_vec();
        let monitor = Monitor::new(program, groups, Watch::Nothing);
        let mut context = Context {
            program,
            buffers: &mut buffers,
            groups,
            monitor,
            budget,
        };

        let total: u32 = groups.iter().product();
        let mut under_way = VecDeque::<Workgroup>::new();
        let mut spare = Vec::new();
        let mut unstarted = (0..total).map(|at| {
            if direction == Direction::Up {
                at
            } else {
                total - 1 - at
            }
        });
        loop {
            let next = if under_way.len() < GROUPS_AT_ONCE {
                unstarted.next()
            } else {
                None
            };
            let mut workgroup = if let Some(group) = next {
                // In a wider wave, lanes would keep the two sites in the order of the source.
                let mut workgroup = spare
                    .pop()
                    .unwrap_or_else(|| Workgroup::new(&mut context, 1, 1));
                workgroup.start(&context, group..group + 1, |invocations| {
                    // The last wave runs first.
                    if direction == Direction::Up {
                        invocations.reverse();
                    }
                });
                workgroup
            } else if let Some(workgroup) = under_way.pop_front() {
                workgroup
            } else {
                return Some(buffers);
            };
            if !workgroup.advance_holding(&mut context, hold) {
                return None;
            }
            if workgroup.is_finished() {
                spare.push(workgroup);
            } else if next.is_some() {
                under_way.push_back(workgroup);
            } else {
                // Finishing the oldest first keeps other atomics in the order that they have when
                // nothing is held.
                under_way.push_front(workgroup);
            }
        }
    }

    /// The same values in other places are no difference, since a sound append or counting sort
    /// gives that.
    fn compare(&self, one: &[Vec<u32>], other: &[Vec<u32>]) -> Option<Difference<'a>> {
        let mut differences = Vec::new();
        for (buffer, (one, other)) in self.program.buffers().zip(one.iter().zip(other)) {
            for (word, (&one, &other)) in (0..).zip(one.iter().zip(other)) {
                if one != other {
                    differences.push(Difference {
                        buffer,
                        word,
                        values: [one, other],
                    });
                }
            }
        }
        let mut surplus = HashMap::<u32, i64>::new();
        for difference in &differences {
            let [one, other] = difference.values;
            *surplus.entry(one).or_default() += 1;
            *surplus.entry(other).or_default() -= 1;
        }
        differences
            .into_iter()
            .find(|difference| difference.values.iter().any(|value| surplus[value] != 0))
    }
}
