//! Follows one particle, and pages through one buffer. It reads back only what it shows.

mod follow;
mod table;

pub use follow::{Among, Followed, Following, Population, Sighting, Turn};
pub use table::{PAGE, Page, Paging};

use crate::plan::{BufferId, Dispatch, Plan, Sample};
use crate::record::Record;
use crate::shaders::RECORDS;

#[derive(Default)]
pub struct Inspector {
    pub following: Following,
    pub paging: Paging,
}

impl Inspector {
    pub(crate) fn plan(&mut self, plan: &mut Plan, moving: bool, sampling: bool) {
        if self.following.turn_to(plan) {
            self.paging.plan(plan, moving, sampling);
            self.following.plan(plan, moving);
        }
    }

    pub(crate) fn observe(&mut self, sample: &Sample) {
        match sample.probe.name {
            follow::PROBE => self.following.observe(sample),
            table::PROBE => self.paging.observe(sample),
            _ => {}
        }
    }
}

/// How the plan's shaders declare a buffer.
pub(crate) fn record_of(plan: &Plan, buffer: BufferId) -> Record<'static> {
    let exists = |id| plan.buffers.iter().any(|declared| declared.id == id);
    let dispatched = plan
        .dispatches()
        .flat_map(|Dispatch { shader, wiring, .. }| {
            RECORDS.iter().filter(move |(file, name, _)| {
                shader.files().contains(file) && wiring.buffer(name, exists) == buffer
            })
        });
    let drawn = RECORDS.iter().filter(|(_, name, _)| *name == buffer.name);
    let size = plan
        .buffers
        .iter()
        .find(|declared| declared.id == buffer)
        .map_or(0, |declared| declared.size);
    let fits = |record: &Record| record.words() as u64 * 4 <= size;
    // One kernel may read as plain words what another names.
    let fullest = dispatched
        .map(|&(.., record)| record)
        .filter(fits)
        .max_by_key(|record| record.0.len());
    fullest
        .or_else(|| drawn.map(|&(.., record)| record).find(fits))
        .unwrap_or(Record::WORDS)
}
