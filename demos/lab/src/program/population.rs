//! Tells the inspector where a program keeps the particles that it shows.

use plan::Population;

use super::show::MARKS;
use super::storage::Memory;
use super::{Count, Launch, Program, Step, Storage, StorageKind};

/// A particle's record is its element of the first array that has one for each, or else its spot.
/// `before` and `after` are the memory on either side of the frame's steps, which may swap it.
pub fn of(program: &Program, shown: &Count, before: &Memory, after: &Memory) -> Population {
    let is_theirs = |storage: &Storage| {
        matches!(storage.kind, StorageKind::Buffer { .. }) && storage.size.axes == shown.axes
    };
    let buffers = match program.storage.iter().position(is_theirs) {
        Some(at) => [before.id(at), after.id(at), after.id(at)],
        None => [MARKS; 3],
    };
    Population {
        buffers,
        marks: Some(MARKS),
        has_known_invocations: matches!(
            first_launch(&program.frame),
            Some(Launch::Over(count)) if count.axes == shown.axes
        ),
        ..Population::default()
    }
}

fn first_launch(steps: &[Step]) -> Option<&Launch> {
    steps.iter().find_map(|step| match step {
        Step::Run { launch, .. } => Some(launch),
        Step::Repeat { steps, .. } => first_launch(steps),
        Step::Clear(_) | Step::Swap { .. } => None,
    })
}
