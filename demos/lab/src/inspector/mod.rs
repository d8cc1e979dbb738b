//! Follows one particle, and pages through one buffer. It reads back only what it shows.

mod follow;
mod table;

pub use follow::{Among, Followed, Following, Sighting, Turn};
pub use table::{PAGE, Page, Paging};

use plan::{Frame, Sample};

use crate::uploads::Uploads;

#[derive(Default)]
pub struct Inspector {
    pub following: Following,
    pub paging: Paging,
}

impl Inspector {
    pub(crate) fn plan(
        &mut self,
        frame: &mut Frame,
        uploads: &Uploads,
        moving: bool,
        sampling: bool,
    ) {
        if moving {
            self.paging.remember(uploads);
        }
        for plan in &mut frame.plans {
            if self.following.turn_to(plan) {
                self.paging.plan(plan, &frame.library, moving, sampling);
                self.following.plan(plan, &frame.library, moving);
            }
        }
    }

    pub(crate) fn observe(&mut self, sample: &Sample) {
        match sample.probe.name.as_str() {
            follow::PROBE => self.following.observe(sample),
            table::PROBE => self.paging.observe(sample),
            _ => {}
        }
    }
}
