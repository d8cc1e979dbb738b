//! Decides whether two accesses to a word race. The answer depends on barriers, never on which came first.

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

impl Visit {
    /// Only a barrier orders two invocations, and only within one workgroup.
    fn is_unordered_with(&self, other: &Self) -> bool {
        self.by != other.by && (self.by.group != other.by.group || self.covering == other.covering)
    }
}

/// Enough of one word's past to tell whether any later access races with any earlier one.
#[derive(Clone, Copy, Default)]
pub struct History {
    write: Option<Visit>,
    /// Two reads that are unordered with each other, if there have been such. No write can be ordered after both unless it is after all.
    reads: [Option<Visit>; 2],
}

impl History {
    /// Records a visit, and gives an earlier one that it races with.
    pub fn record(&mut self, visit: Visit) -> Option<Visit> {
        let rival = |earlier: &Option<Visit>| earlier.filter(|earlier| earlier.is_unordered_with(&visit));
        let written = rival(&self.write);
        if visit.access != Access::Read {
            self.write = Some(visit);
            return written.or_else(|| self.reads.iter().find_map(rival));
        }
        match self.reads {
            [Some(first), Some(second)] if first.by.group != second.by.group => {}
            [Some(first), _] if first.is_unordered_with(&visit) => self.reads[1] = Some(visit),
            [Some(first), _] if first.covering == visit.covering => {}
            _ => self.reads = [Some(visit), None],
        }
        written
    }
}
