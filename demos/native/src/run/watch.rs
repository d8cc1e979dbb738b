//! Notices when a file is saved.

use std::path::PathBuf;
use std::time::{Duration, Instant, SystemTime};

/// Asking costs next to nothing, and works however an editor saves.
pub const INTERVAL: Duration = Duration::from_millis(200);

pub struct Watch {
    path: PathBuf,
    stamp: Option<(SystemTime, u64)>,
    asked: Instant,
}

impl Watch {
    pub fn new(path: PathBuf) -> Self {
        let mut watch = Self {
            path,
            stamp: None,
            asked: Instant::now(),
        };
        watch.stamp = watch.read_stamp();
        watch
    }

    pub fn has_changed(&mut self) -> bool {
        if self.asked.elapsed() < INTERVAL {
            return false;
        }
        self.asked = Instant::now();
        // Some editors remove the file for a moment.
        let Some(stamp) = self.read_stamp() else {
            return false;
        };
        self.stamp.replace(stamp) != Some(stamp)
    }

    fn read_stamp(&self) -> Option<(SystemTime, u64)> {
        let metadata = self.path.metadata().ok()?;
        Some((metadata.modified().ok()?, metadata.len()))
    }
}
