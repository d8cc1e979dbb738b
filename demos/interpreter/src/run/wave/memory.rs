//! The instructions that read and write variables.

use std::mem::take;

use super::Wave;
use crate::op::Op;
use crate::program::{ACTIVE, Access, Instruction, Location, NOWHERE, Place, Register};
use crate::run::context::Context;
use crate::run::shared::Shared;
use crate::run::{Event, Watch};

/// A variable's words, where lane `n` finds its own copy `n * spacing` further on.
struct Window<'m> {
    words: &'m mut [u32],
    spacing: usize,
}

impl Window<'_> {
    fn word(&mut self, lane: usize, address: u32, offset: u32) -> Option<&mut u32> {
        self.words
            .get_mut((address.saturating_add(offset) as usize).saturating_add(lane * self.spacing))
    }
}

impl Wave {
    fn with_window(
        &mut self,
        variable: usize,
        context: &mut Context,
        shared: &mut Shared,
        act: impl FnOnce(&mut Self, Window),
    ) {
        let mut private = take(&mut self.private);
        let (words, spacing) = match context.program.variables[variable].location {
            Location::Buffer { index, .. } => (&mut context.buffers[index][..], 0),
            Location::Workgroup { start } => (&mut shared.memory[start as usize..], 0),
            Location::Private { start } => (
                &mut private[start as usize..],
                context.program.private_words as usize,
            ),
        };
        act(self, Window { words, spacing });
        self.private = private;
    }

    pub(super) fn access_memory(
        &mut self,
        instruction: &Instruction,
        context: &mut Context,
        shared: &mut Shared,
    ) {
        match *instruction {
            Instruction::Length {
                to,
                variable,
                offset,
                stride,
            } => self.with_window(variable, context, shared, |wave, window| {
                wave.registers[to as usize]
                    .fill((window.words.len() as u32).saturating_sub(offset) / stride);
            }),
            Instruction::Zero { variable } => {
                let size = context.program.variables[variable].layout.words() as usize;
                self.steps += size as u64 / 8;
                self.with_window(variable, context, shared, |_, window| {
                    for own in window.words.chunks_mut(window.spacing) {
                        own[..size].fill(0);
                    }
                });
            }
            Instruction::Load { to, place, line } => {
                self.with_window(place.variable, context, shared, |wave, mut window| {
                    wave.change(to, |out, wave| {
                        for (lane, (out, &address)) in
                            out.iter_mut().zip(wave.lanes(place.address)).enumerate()
                        {
                            *out = window
                                .word(lane, address, place.offset)
                                .map_or(0, |word| *word);
                        }
                    });
                });
                self.trace(context, place, Access::Read, line, |lane| {
                    self.lanes(to)[lane]
                });
            }
            Instruction::Store { place, from, line } => {
                self.with_window(place.variable, context, shared, |wave, mut window| {
                    let lanes = wave
                        .lanes(ACTIVE)
                        .iter()
                        .zip(wave.lanes(place.address))
                        .zip(wave.lanes(from));
                    for (lane, ((&active, &address), &value)) in lanes.enumerate() {
                        // An idle lane's address becomes all ones, which is `NOWHERE`.
                        if let Some(word) = window.word(lane, address | !active, place.offset) {
                            *word = value;
                        }
                    }
                });
                self.trace(context, place, Access::Write, line, |lane| {
                    self.lanes(from)[lane]
                });
            }
            Instruction::Atomic {
                to,
                place,
                op,
                value,
                compare,
                line,
            } => {
                let updated = |wave: &Self, lane: usize, old: u32| {
                    let value = wave.lanes(value)[lane];
                    match (op, compare) {
                        (Some(Op::Add), _) => old.wrapping_add(value),
                        (Some(op), _) => op.once([old, value, value]),
                        (None, Some(compare)) if wave.lanes(compare)[lane] != old => old,
                        (None, _) => value,
                    }
                };
                self.with_window(place.variable, context, shared, |wave, mut window| {
                    wave.change(to, |out, wave| {
                        for lane in wave.active_lanes() {
                            let word =
                                window.word(lane, wave.lanes(place.address)[lane], place.offset);
                            out[lane] = word.map_or(0, |word| {
                                std::mem::replace(word, updated(wave, lane, *word))
                            });
                        }
                    });
                });
                self.trace(context, place, Access::Atomic, line, |lane| {
                    updated(self, lane, self.lanes(to)[lane])
                });
            }
            _ => {}
        }
    }

    /// Each active lane that has a real address, and that address.
    fn addresses(&self, place: Place) -> impl Iterator<Item = (usize, u32)> {
        let addresses = self.lanes(place.address);
        self.active_lanes()
            .map(move |lane| (lane, addresses[lane].saturating_add(place.offset)))
            .filter(|&(_, word)| word != NOWHERE)
    }

    fn trace(
        &self,
        context: &mut Context,
        place: Place,
        access: Access,
        line: u32,
        value: impl Fn(usize) -> u32,
    ) {
        let variable = &context.program.variables[place.variable];
        if context.monitor.watch == Watch::Everything && variable.is_contested() {
            let event = |(lane, word)| Event::Access {
                by: self.invocations[lane],
                access,
                variable: variable.name.clone(),
                word,
                value: value(lane),
                line,
            };
            context
                .monitor
                .events
                .extend(self.addresses(place).map(event));
        }
    }

    pub(super) fn touch(
        &self,
        context: &mut Context,
        shared: &mut Shared,
        place: Place,
        words: u32,
        site: usize,
        stored: Option<Register>,
    ) {
        for (lane, word) in self.addresses(place) {
            let words = word..word.saturating_add(words);
            let stored = stored.map(|register| self.lanes(register)[lane]);
            context.monitor.touch(
                context.buffers,
                shared,
                site,
                words,
                stored,
                self.invocations[lane],
            );
        }
    }
}
