//! A compiled kernel: calls inlined, vectors split into words, and control flow turned into masks.

use std::rc::Rc;
use std::sync::Arc;

use wgsl::layout::Layout;

use crate::op::Op;

/// One word for each lane.
pub type Register = u32;

/// The lanes that the current instruction applies to.
pub const ACTIVE: Register = 0;
pub const LOCAL_INDEX: Register = 1;
pub const WORKGROUP_ID: [Register; 3] = [2, 3, 4];
pub const WORKGROUP_COUNT: [Register; 3] = [5, 6, 7];
pub const FIRST_FREE: Register = 8;

/// The address of an element that does not exist. Reading it gives zero, and writing it does
/// nothing.
pub const NOWHERE: u32 = u32::MAX;

pub struct Program {
    /// Computes, once a dispatch, whatever is the same for every invocation.
    pub(crate) prelude: Vec<Instruction>,
    pub(crate) body: Vec<Instruction>,
    pub(crate) registers: usize,
    pub(crate) variables: Vec<Variable>,
    /// For each variable, whether its contents can hide a fault from a run.
    pub(crate) steering: Vec<bool>,
    /// For each variable, whether the order of the atomics on it could matter.
    pub(crate) order_sensitive: Vec<bool>,
    pub(crate) sites: Vec<Site>,
    /// The line of each loop.
    pub(crate) loops: Vec<u32>,
    pub(crate) workgroup_words: u32,
    pub(crate) private_words: u32,
    pub workgroup_size: [u32; 3],
}

impl Program {
    /// Every uniform and storage buffer that the module declares, in the order that a run takes
    /// them.
    pub fn buffers(&self) -> impl Iterator<Item = &Variable> + Clone {
        self.variables
            .iter()
            .filter(|variable| variable.is_buffer())
    }

    /// The variable that a run's [`Traffic`](crate::Traffic) knows by this number.
    pub fn variable(&self, number: usize) -> &Variable {
        &self.variables[number]
    }

    /// Its length, with every call written out.
    pub fn instructions(&self) -> usize {
        self.body.len()
    }

    pub fn lanes(&self) -> u32 {
        self.workgroup_size.iter().product()
    }

    /// Whether its invocations can tell which others share their workgroup.
    pub(crate) fn cooperates(&self) -> bool {
        self.workgroup_words > 0
            || self
                .body
                .iter()
                .any(|instruction| matches!(instruction, Instruction::Barrier { .. }))
    }
}

/// A variable that lives in memory rather than in registers.
pub struct Variable {
    pub name: String,
    pub(crate) location: Location,
    pub(crate) layout: Arc<Layout>,
}

impl Variable {
    pub(crate) fn is_buffer(&self) -> bool {
        matches!(self.location, Location::Buffer { .. })
    }

    pub fn is_uniform(&self) -> bool {
        matches!(self.location, Location::Buffer { uniform: true, .. })
    }

    pub fn is_storage(&self) -> bool {
        matches!(self.location, Location::Buffer { uniform: false, .. })
    }

    pub fn is_workgroup(&self) -> bool {
        matches!(self.location, Location::Workgroup { .. })
    }

    /// Its size, counting one element of an array that fills the buffer.
    pub fn least_words(&self) -> u32 {
        self.layout.words()
    }

    /// Whether one invocation can write what another reads.
    pub(crate) fn is_contested(&self) -> bool {
        matches!(
            self.location,
            Location::Buffer { writable: true, .. } | Location::Workgroup { .. }
        )
    }

    pub(crate) fn element(&self, offset: u32, words: u32) -> String {
        format!("{}{}", self.name, self.layout.path(offset, words))
    }

    /// A value for one of its words, as the type that the word is declared to have. Padding is `_`.
    pub(crate) fn print(&self, offset: u32, word: u32) -> String {
        self.layout
            .scalar(offset)
            .map_or("_".to_owned(), |scalar| scalar.print(word))
    }
}

#[derive(Clone, Copy)]
pub enum Location {
    Buffer {
        index: usize,
        uniform: bool,
        writable: bool,
    },
    Workgroup {
        start: u32,
    },
    Private {
        start: u32,
    },
}

/// A word of a variable: `offset` past each lane's `address`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Place {
    pub variable: usize,
    pub address: Register,
    pub offset: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
pub enum Access {
    Read,
    Write,
    /// A write to one component of a vector, which may rewrite the others.
    WriteComponent,
    /// An atomic read, change and write.
    Atomic,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum AtomicKind {
    Load,
    Store,
    Exchange,
    CompareExchange,
    /// A subtraction counts as [`Op::Add`].
    Combine(Op),
}

/// Atomics of one kind can be taken in any order, except that the last store wins.
pub fn order_sensitive(sites: &[Site], variables: usize) -> Vec<bool> {
    let mut first_kinds = vec![None; variables];
    let mut sensitive = vec![false; variables];
    for site in sites {
        if let Some(kind) = site.atomic {
            let first_kind = *first_kinds[site.variable].get_or_insert(kind);
            sensitive[site.variable] |= kind != first_kind || kind == AtomicKind::Store;
        }
    }
    sensitive
}

/// One way in which one line uses a buffer or a workgroup variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Site {
    pub variable: usize,
    pub line: u32,
    pub access: Access,
    pub atomic: Option<AtomicKind>,
}

/// What is being indexed, for the message when an index is too large.
#[derive(Debug)]
pub struct Indexed {
    pub name: String,
    pub signed: bool,
}

#[derive(Debug)]
pub enum Instruction {
    Constant {
        to: Register,
        bits: u32,
    },
    /// Works on every lane, active or not: a wasted result is cheaper than a branch, and nothing
    /// can trap.
    Compute {
        op: Op,
        to: Register,
        from: [Register; 3],
    },
    /// Copies in the active lanes only.
    Assign {
        to: Register,
        from: Register,
    },

    /// `base + index * stride`, or [`NOWHERE`] if the index is not below the length.
    Index {
        to: Register,
        base: Register,
        index: Register,
        length: Register,
        stride: u32,
    },
    /// Reports an index that is not below the length. It comes before an access, since only forming
    /// a pointer is no fault.
    CheckIndex {
        index: Register,
        length: Register,
        indexed: Rc<Indexed>,
        line: u32,
    },
    /// How many elements fit between `offset` and the end of a buffer.
    Length {
        to: Register,
        variable: usize,
        offset: u32,
        stride: u32,
    },
    /// Announces the loads or stores that follow. Races are found here, and a schedule may switch
    /// waves here.
    Touch {
        place: Place,
        words: u32,
        /// Its position in [`Program::sites`].
        site: usize,
        /// What an `atomicStore` is about to store.
        stored: Option<Register>,
    },
    Load {
        to: Register,
        place: Place,
        line: u32,
    },
    Store {
        place: Place,
        from: Register,
        line: u32,
    },
    /// Stores `op(old, value)`, or `value` with no `op`, unless the old word differs from
    /// `compare`. Gives the old word.
    Atomic {
        to: Register,
        place: Place,
        op: Option<Op>,
        value: Register,
        compare: Option<Register>,
        line: u32,
    },
    /// Zeroes a private variable.
    Zero {
        variable: usize,
    },

    /// Leaves active the lanes where `condition` holds, and puts the others in `rest`.
    Split {
        condition: Register,
        rest: Register,
    },
    /// Exchanges the active lanes with those in `other`.
    Swap {
        other: Register,
    },
    /// Moves the active lanes into `waiting`.
    Park {
        waiting: Register,
    },
    /// Makes the lanes in `waiting` active too.
    Resume {
        waiting: Register,
    },
    SkipIfIdle {
        to: usize,
    },
    /// Goes round loop `number` again if any lane is active.
    Repeat {
        to: usize,
        number: usize,
    },
    Barrier {
        storage: bool,
        workgroup: bool,
        line: u32,
    },
}

impl Instruction {
    /// Every register that it names. The one that it only writes, if any, is the second result.
    pub fn registers(&mut self) -> (Vec<&mut Register>, Option<&mut Register>) {
        match self {
            Self::Constant { to, .. } | Self::Length { to, .. } => (vec![], Some(to)),
            Self::Compute { to, from, .. } => (from.iter_mut().collect(), Some(to)),
            Self::Assign { to, from } => (vec![from], Some(to)),
            Self::Index {
                to,
                base,
                index,
                length,
                ..
            } => (vec![base, index, length], Some(to)),
            Self::CheckIndex { index, length, .. } => (vec![index, length], None),
            Self::Touch { place, stored, .. } => {
                let mut read = vec![&mut place.address];
                read.extend(stored);
                (read, None)
            }
            Self::Load { to, place, .. } => (vec![&mut place.address], Some(to)),
            Self::Store { place, from, .. } => (vec![&mut place.address, from], None),
            Self::Atomic {
                to,
                place,
                value,
                compare,
                ..
            } => {
                let mut read = vec![&mut place.address, value];
                read.extend(compare);
                (read, Some(to))
            }
            Self::Split { condition, rest } => (vec![condition], Some(rest)),
            Self::Swap { other: mask }
            | Self::Park { waiting: mask }
            | Self::Resume { waiting: mask } => (vec![mask], None),
            Self::Zero { .. }
            | Self::SkipIfIdle { .. }
            | Self::Repeat { .. }
            | Self::Barrier { .. } => (vec![], None),
        }
    }

    /// Whether it can be dropped when nothing reads its result.
    pub fn only_computes(&self) -> bool {
        matches!(
            self,
            Self::Constant { .. }
                | Self::Compute { .. }
                | Self::Assign { .. }
                | Self::Index { .. }
                | Self::Length { .. }
                | Self::Load { .. }
        )
    }
}
