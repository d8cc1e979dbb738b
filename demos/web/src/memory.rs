//! Remembers the largest count that the device has really held. WebGPU does not say how much memory there is.

#[derive(Default)]
pub struct Capacity {
    proven: Option<u32>,
    /// A larger count, and how many frames must have finished before it is proven.
    trying: Option<(u32, u32)>,
}

impl Capacity {
    /// `submitted` counts the frames so far, with this one.
    pub fn attempt(&mut self, count: u32, submitted: u32) {
        if self
            .proven
            .max(self.trying.map(|(count, _)| count))
            .is_none_or(|most| count > most)
        {
            self.trying = Some((count, submitted));
        }
    }

    pub fn confirm(&mut self, finished: u32) {
        self.proven = self
            .trying
            .take_if(|(_, frames)| finished >= *frames)
            .map(|(count, _)| count)
            .or(self.proven);
    }

    /// Call it when the device has run out. Gives the count that failed and one to go back to, if this lab is to blame.
    /// A `suspect` is blamed even at a count that used to work.
    pub fn retreat(&mut self, suspect: bool) -> Option<[u32; 2]> {
        match (self.trying.take(), self.proven) {
            (Some((failed, _)), proven) => Some([failed, proven.unwrap_or(failed / 4).max(1)]),
            (None, Some(proven)) if suspect => {
                self.proven.take().map(|_| [proven, (proven / 2).max(1)])
            }
            (None, _) => None,
        }
    }
}
