//! Notices when an edit is installed, and yet no kernel that the lab dispatches has it.

use wgsl::Files;

use super::revision::Vetted;

/// Seconds. Long enough for the kernels that run only on a tick, or only for a readout.
const PERIOD: f64 = 0.25;

/// The frames since the last verdict.
pub struct Usage {
    seconds: f64,
    /// The edited files that none of them has dispatched.
    idle: Vec<String>,
}

impl Usage {
    pub fn new(files: &Files) -> Self {
        Self {
            seconds: 0.0,
            idle: files.keys().cloned().collect(),
        }
    }

    pub fn note_kernel(&mut self, vetted: &Vetted) {
        for used in &vetted.edits_in_use {
            self.idle.retain(|idle| idle != used.as_str());
        }
    }

    /// Returns whether enough has been seen for a verdict.
    pub fn note_time(&mut self, seconds: f64) -> bool {
        self.seconds += seconds;
        self.seconds >= PERIOD
    }

    pub fn idle(self) -> Vec<String> {
        self.idle
    }
}
