//! Pointers, which exist only while compiling, and the loads and stores through them.

use std::rc::Rc;
use std::sync::Arc;

use wgsl::layout::Layout;

use super::{Lowering, Result, Words};
use crate::op::Op;
use crate::program::{Access, AtomicKind, Indexed, Instruction, Location, Place, Register, Site};

#[derive(Clone)]
pub enum Root {
    /// A small variable, or a value that is being indexed.
    Registers(Rc<[Register]>),
    Memory(usize),
}

#[derive(Clone)]
pub struct Pointer {
    root: Root,
    /// The part of the offset that is known now, and the part that each lane works out.
    offset: u32,
    address: Option<Register>,
    pub layout: Arc<Layout>,
    /// The whole vector, if this points at one of its components.
    vector: Option<Rc<Pointer>>,
    /// As the source would write it, for messages.
    name: String,
    /// The indices on the way here that could be out of bounds.
    unchecked: Vec<Unchecked>,
}

#[derive(Clone)]
struct Unchecked {
    index: Register,
    length: Register,
    indexed: Rc<Indexed>,
}

/// An index, and whether its type is `i32`.
pub type Subscript = (Register, bool);

impl Pointer {
    pub fn new(root: Root, name: &str, layout: Arc<Layout>) -> Self {
        Self {
            root,
            offset: 0,
            address: None,
            layout,
            vector: None,
            name: name.to_owned(),
            unchecked: Vec::new(),
        }
    }

    fn is_atomic(&self) -> bool {
        matches!(*self.layout, Layout::Atomic(_))
    }

    fn data_offsets(&self) -> Vec<u32> {
        let mut offsets = Vec::new();
        self.layout.data_offsets(0, &mut offsets);
        offsets
    }
}

impl Lowering<'_> {
    /// A pointer to a member, element, column or component.
    pub(super) fn part(&mut self, whole: &Pointer, (index, signed): Subscript) -> Result<Pointer> {
        let constant = self.code.constant_in(index);
        let (layout, stride, length, vector) = match (&*whole.layout, constant) {
            (Layout::Struct { members, .. }, Some(at)) => {
                let member = &members[at as usize];
                let offset = whole.offset.saturating_add(member.offset);
                let name = format!("{}.{}", whole.name, member.name);
                return Ok(Pointer {
                    offset,
                    name,
                    layout: member.layout.clone(),
                    ..whole.clone()
                });
            }
            (&Layout::Vector(size, scalar), _) => (
                Arc::new(Layout::Scalar(scalar)),
                1,
                Some(size),
                Some(Rc::new(whole.clone())),
            ),
            (
                Layout::Array {
                    element,
                    stride,
                    length,
                },
                _,
            ) => (element.clone(), *stride, *length, None),
            _ => return self.refuse("only arrays, matrices and vectors can be indexed"),
        };
        let mut part = Pointer {
            layout,
            vector,
            name: format!("{}[…]", whole.name),
            ..whole.clone()
        };
        match (constant, length) {
            (Some(at), Some(length)) if at < length => {
                part.offset = part.offset.saturating_add(at.saturating_mul(stride))
            }
            _ => {
                let length = self.length(whole)?;
                let base = self.address(whole);
                part.address = Some(self.code.varying(|to| Instruction::Index {
                    to,
                    base,
                    index,
                    length,
                    stride,
                }));
                let indexed = Rc::new(Indexed {
                    name: whole.name.clone(),
                    signed,
                });
                part.unchecked.push(Unchecked {
                    index,
                    length,
                    indexed,
                });
            }
        }
        Ok(part)
    }

    pub(super) fn length(&mut self, array: &Pointer) -> Result<Register> {
        match (&*array.layout, &array.root) {
            (
                &Layout::Array {
                    length: Some(length),
                    ..
                }
                | &Layout::Vector(length, _),
                _,
            ) => Ok(self.code.constant(length)),
            (&Layout::Array { stride, .. }, &Root::Memory(variable)) => {
                Ok(self.code.invariant(|to| Instruction::Length {
                    to,
                    variable,
                    offset: array.offset,
                    stride,
                }))
            }
            _ => self.refuse("this is not an array"),
        }
    }

    fn address(&mut self, pointer: &Pointer) -> Register {
        pointer.address.unwrap_or_else(|| self.code.constant(0))
    }

    fn place(&mut self, pointer: &Pointer, variable: usize, offset: u32) -> Place {
        Place {
            variable,
            address: self.address(pointer),
            offset: pointer.offset.saturating_add(offset),
        }
    }

    fn check_indices(&mut self, pointer: &Pointer) {
        for unchecked in &pointer.unchecked {
            self.code.body.push(Instruction::CheckIndex {
                index: unchecked.index,
                length: unchecked.length,
                indexed: unchecked.indexed.clone(),
                line: self.line,
            });
        }
    }

    fn touch(
        &mut self,
        pointer: &Pointer,
        variable: usize,
        access: Access,
        atomic: Option<AtomicKind>,
        stored: Option<Register>,
    ) {
        if matches!(self.variables[variable].location, Location::Private { .. }) {
            return;
        }
        let next = self.sites.len();
        let site = Site {
            variable,
            line: self.line,
            access,
            atomic,
        };
        let site = *self.sites.entry(site).or_insert(next);
        let place = self.place(pointer, variable, 0);
        self.code.body.push(Instruction::Touch {
            place,
            words: pointer.layout.words(),
            site,
            stored,
        });
    }

    /// For a pointer into registers: each start that its address could give, and the lanes in which
    /// it does.
    fn candidates(
        &mut self,
        pointer: &Pointer,
        registers: &[Register],
    ) -> Result<Vec<(usize, Option<Register>)>> {
        let Some(address) = pointer.address else {
            return Ok(vec![(pointer.offset as usize, None)]);
        };
        let starts = pointer.offset..=registers.len() as u32 - pointer.layout.words();
        self.spend(
            registers
                .len()
                .saturating_mul(pointer.layout.words() as usize)
                .saturating_mul(20),
        )?;
        let candidate = |start: u32| {
            let wanted = self.code.constant(start - pointer.offset);
            (
                start as usize,
                Some(self.code.binary(Op::Equal, address, wanted)),
            )
        };
        Ok(starts.map(candidate).collect())
    }

    /// Picks the words that a pointer into registers names. `read` gives a register's present
    /// value.
    pub(super) fn pick(
        &mut self,
        pointer: &Pointer,
        read: fn(&mut Self, Register) -> Register,
    ) -> Result<Words> {
        let Root::Registers(registers) = &pointer.root else {
            return self.load(pointer);
        };
        self.check_indices(pointer);
        let mut words = vec![self.code.constant(0); pointer.layout.words() as usize];
        for (start, chosen) in self.candidates(pointer, registers)? {
            for (word, &register) in words.iter_mut().zip(&registers[start..]) {
                let value = read(self, register);
                *word = match chosen {
                    Some(chosen) => self.code.ternary(Op::Select, [chosen, value, *word]),
                    None => value,
                };
            }
        }
        Ok(words)
    }

    pub(super) fn load(&mut self, pointer: &Pointer) -> Result<Words> {
        let Root::Memory(variable) = pointer.root else {
            return self.pick(pointer, |this, register| this.code.read(register));
        };
        self.spend((pointer.layout.words() as usize).saturating_mul(20))?;
        self.check_indices(pointer);
        let atomic = pointer.is_atomic().then_some(AtomicKind::Load);
        self.touch(pointer, variable, Access::Read, atomic, None);
        let line = self.line;
        let invariant = self.variables[variable].is_uniform() && pointer.address.is_none();
        let load = |offset| {
            let place = self.place(pointer, variable, offset);
            let instruction = |to| Instruction::Load { to, place, line };
            if invariant {
                self.code.invariant(instruction)
            } else {
                self.code.varying(instruction)
            }
        };
        Ok(pointer.data_offsets().into_iter().map(load).collect())
    }

    pub(super) fn store(&mut self, pointer: &Pointer, words: &[Register]) -> Result<()> {
        self.check_indices(pointer);
        match &pointer.root {
            Root::Registers(registers) => {
                for (start, chosen) in self.candidates(pointer, registers)? {
                    for (&word, &register) in words.iter().zip(&registers[start..]) {
                        let value = match chosen {
                            Some(chosen) => {
                                let old = self.code.read(register);
                                self.code.ternary(Op::Select, [chosen, word, old])
                            }
                            None => word,
                        };
                        self.code.assign(register, value);
                    }
                }
            }
            &Root::Memory(variable) => {
                match &pointer.vector {
                    Some(vector) => {
                        self.touch(vector, variable, Access::WriteComponent, None, None)
                    }
                    None if pointer.is_atomic() => self.touch(
                        pointer,
                        variable,
                        Access::Write,
                        Some(AtomicKind::Store),
                        Some(words[0]),
                    ),
                    None => self.touch(pointer, variable, Access::Write, None, None),
                }
                for (offset, &from) in pointer.data_offsets().into_iter().zip(words) {
                    let place = self.place(pointer, variable, offset);
                    self.code.body.push(Instruction::Store {
                        place,
                        from,
                        line: self.line,
                    });
                }
            }
        }
        Ok(())
    }

    pub(super) fn atomic(
        &mut self,
        pointer: &Pointer,
        op: Option<Op>,
        value: Register,
        compare: Option<Register>,
    ) -> Result<Register> {
        let Root::Memory(variable) = pointer.root else {
            return self.refuse("an atomic must be in storage or workgroup memory");
        };
        self.check_indices(pointer);
        let kind = match (op, compare) {
            // It changes nothing, so it is there to read.
            (Some(Op::Add | Op::Subtract | Op::Or | Op::Xor | Op::MaxU), _)
                if self.code.constant_in(value) == Some(0) =>
            {
                AtomicKind::Load
            }
            (Some(Op::Subtract), _) => AtomicKind::Combine(Op::Add),
            (Some(op), _) => AtomicKind::Combine(op),
            (None, Some(_)) => AtomicKind::CompareExchange,
            (None, None) => AtomicKind::Exchange,
        };
        self.touch(pointer, variable, Access::Atomic, Some(kind), None);
        let place = self.place(pointer, variable, 0);
        let line = self.line;
        Ok(self.code.varying(|to| Instruction::Atomic {
            to,
            place,
            op,
            value,
            compare,
            line,
        }))
    }
}
