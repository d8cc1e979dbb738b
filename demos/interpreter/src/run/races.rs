//! Decides whether two accesses to a word race. The answer depends on barriers, never on which came
//! first.

use super::Invocation;
use crate::program::Access;

/// How many barriers of each kind a workgroup has passed.
#[derive(Clone, Copy, Default)]
pub struct Epochs {
    pub storage: u32,
    pub workgroup: u32,
}

impl Epochs {
    pub fn pass(&mut self, storage: bool, workgroup: bool) {
        self.storage += u32::from(storage);
        self.workgroup += u32::from(workgroup);
    }
}

#[derive(Clone, Copy)]
pub struct Visit {
    pub by: Invocation,
    pub access: Access,
    pub line: u32,
    /// The barriers passed that cover this memory, and those that do not.
    pub covering: u32,
    pub other: u32,
}

/// What lies between two unordered visits. The later ones are the harder to mend.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
    /// A barrier that does not cover their memory.
    WrongBarrier,
    NoBarrier,
    OtherWorkgroup,
}

impl Visit {
    pub fn gap(&self, other: &Self) -> Gap {
        if self.by.group != other.by.group {
            Gap::OtherWorkgroup
        } else if self.other != other.other {
            Gap::WrongBarrier
        } else {
            Gap::NoBarrier
        }
    }

    /// Only a barrier orders two invocations, and only within one workgroup.
    fn is_unordered_with(&self, other: &Self) -> bool {
        self.by != other.by && (self.by.group != other.by.group || self.covering == other.covering)
    }
}

/// Two of some visits that are unordered with each other, if there have been such.
/// Nothing can be ordered after both unless it is after them all.
#[derive(Clone, Copy, Default)]
pub struct Witnesses([Option<Visit>; 2]);

impl Witnesses {
    pub fn add(&mut self, visit: Visit) {
        match self.0 {
            [Some(first), Some(second)] if first.by.group != second.by.group => {}
            [Some(first), _] if first.is_unordered_with(&visit) => self.0[1] = Some(visit),
            [Some(first), _] if first.covering == visit.covering => {}
            _ => self.0 = [Some(visit), None],
        }
    }

    pub fn unordered_with(&self, visit: Visit) -> impl Iterator<Item = Visit> {
        self.0
            .iter()
            .flatten()
            .copied()
            .filter(move |earlier| earlier.is_unordered_with(&visit))
    }
}

/// Enough of one word's past to tell whether any later access races with any earlier one.
#[derive(Clone, Copy, Default)]
pub struct History {
    write: Option<Visit>,
    reads: Witnesses,
}

impl History {
    /// Records a visit, and gives an earlier one that it races with.
    pub fn record(&mut self, visit: Visit) -> Option<Visit> {
        let written = self
            .write
            .filter(|earlier| earlier.is_unordered_with(&visit));
        if visit.access == Access::Read {
            self.reads.add(visit);
            written
        } else {
            self.write = Some(visit);
            written.or_else(|| self.reads.unordered_with(visit).next())
        }
    }
}
