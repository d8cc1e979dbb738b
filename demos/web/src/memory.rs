//! Remembers the largest count that the device has really held. WebGPU does not say how much
//! memory there is.

#[derive(Default)]
pub struct Capacity {
    proven: Option<u32>,
    trial: Option<Trial>,
    /// How many of the page's shortages of memory have been reviewed.
    shortages: u32,
}

/// A count that is larger than any before it.
#[derive(Clone, Copy)]
struct Trial {
    count: u32,
    /// How many frames must have finished before it is proven.
    frames: u32,
}

pub struct Retreat {
    /// The count that the device could not hold.
    pub failed: u32,
    /// The one to go back to.
    pub count: u32,
}

impl Capacity {
    /// `submitted` counts the frames so far, with this one.
    pub fn attempt(&mut self, count: u32, submitted: u32) {
        let largest = self.proven.max(self.trial.map(|trial| trial.count));
        if largest.is_none_or(|largest| count > largest) {
            self.trial = Some(Trial {
                count,
                frames: submitted,
            });
        }
    }

    pub fn confirm(&mut self, finished: u32) {
        if let Some(trial) = self.trial.take_if(|trial| finished >= trial.frames) {
            self.proven = Some(trial.count);
        }
    }

    /// Takes how often the device has run out. If it has done so again and this lab is to blame,
    /// says where to go back to.
    pub fn review(&mut self, shortages: u32, is_visible: bool) -> Option<Retreat> {
        if shortages == self.shortages {
            return None;
        }
        self.shortages = shortages;
        if let Some(Trial { count: failed, .. }) = self.trial.take() {
            let count = self.proven.unwrap_or(failed / 4).max(1);
            return Some(Retreat { failed, count });
        }
        // The first shortage may be cured by dropping the labs that are out of view. After that,
        // even a count that used to work is blamed.
        if is_visible && shortages > 1 {
            let failed = self.proven.take()?;
            let count = (failed / 2).max(1);
            return Some(Retreat { failed, count });
        }
        None
    }
}
