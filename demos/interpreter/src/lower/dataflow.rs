//! Follows values from where they are made to where they are used. It must come before registers
//! are shared.

use crate::program::{AtomicKind, Instruction, Site};

/// For each register, and after those each variable, what flows into it.
#[derive(Clone)]
pub struct Dataflow {
    sources: Vec<Vec<usize>>,
    registers: usize,
    /// The registers that a branch or an index depends on directly.
    deciding: Vec<usize>,
}

impl Dataflow {
    pub fn new(
        prelude: &mut [Instruction],
        body: &mut [Instruction],
        registers: usize,
        variables: usize,
    ) -> Self {
        let mut sources = vec![Vec::new(); registers + variables];
        let mut deciding = Vec::new();
        for instruction in prelude.iter_mut().chain(body) {
            let (read, written) = instruction.registers();
            let read: Vec<usize> = read
                .into_iter()
                .map(|register| *register as usize)
                .collect();
            if let Some(written) = written {
                sources[*written as usize].extend(&read);
            }
            match *instruction {
                Instruction::Split { .. } | Instruction::CheckIndex { .. } => deciding.extend(read),
                Instruction::Load { to, place, .. } => {
                    sources[to as usize].push(registers + place.variable)
                }
                Instruction::Store { place, .. } => {
                    sources[registers + place.variable].extend(read)
                }
                Instruction::Atomic { to, place, .. } => {
                    sources[to as usize].push(registers + place.variable);
                    sources[registers + place.variable].extend(read);
                }
                _ => {}
            }
        }
        Self {
            sources,
            registers,
            deciding,
        }
    }

    /// Marks everything that flows into any of these.
    fn upstream_of(mut self, mut pending: Vec<usize>) -> Vec<bool> {
        let mut marked = vec![false; self.sources.len()];
        while let Some(next) = pending.pop() {
            marked[next] = true;
            pending.append(&mut self.sources[next]);
        }
        marked
    }

    /// For each variable, whether its contents can hide a fault from a run: by deciding a branch or
    /// an index, or by reaching one of the `order_sensitive` variables.
    pub fn steering(self, order_sensitive: impl Iterator<Item = usize>) -> Vec<bool> {
        let registers = self.registers;
        let roots = self
            .deciding
            .iter()
            .copied()
            .chain(order_sensitive.map(|variable| registers + variable))
            .collect();
        self.upstream_of(roots).split_off(registers)
    }

    /// Counts a load as part of a compare-exchange loop if the loop compares with its value. The
    /// loop catches a stale one and tries again, so a float sum made that way is sound, though it
    /// rounds differently in every order.
    pub fn merge_first_guesses(mut self, body: &[Instruction], sites: &mut [Site]) {
        let mut compared = Vec::new();
        // The code is read backwards, so a loop's end comes first, and says where it starts.
        let mut loop_start = usize::MAX;
        for (at, instruction) in body.iter().enumerate().rev() {
            match *instruction {
                Instruction::Repeat { to, .. } => loop_start = loop_start.min(to),
                Instruction::Atomic {
                    compare: Some(value),
                    ..
                } if at >= loop_start => compared.push(value as usize),
                _ => {}
            }
        }
        // Only the invocation's own values count, and not what passes through memory.
        self.sources[self.registers..].fill(Vec::new());
        let is_compared = self.upstream_of(compared);
        for pair in body.windows(2) {
            if let [
                Instruction::Touch { site, .. },
                Instruction::Load { to, .. },
            ] = *pair
                && sites[site].atomic == Some(AtomicKind::Load)
                && is_compared[to as usize]
            {
                sites[site].atomic = Some(AtomicKind::CompareExchange);
            }
        }
    }
}
