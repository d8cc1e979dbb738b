//! Where a plan keeps its particles, and which of them it steps.

use std::ops::Range;

use text::Name;
use wgsl::Shader;

use crate::particle::PARTICLES;
use crate::resource::BufferId;

/// Where a plan keeps its particles, and who steps which. The default suits one buffer that is
/// stepped in place.
#[derive(Clone, Debug)]
pub struct Population {
    /// The buffers that hold the records before the step, after it, and when they are drawn.
    pub buffers: [BufferId; 3],
    /// What is drawn, where that is not the records themselves.
    pub marks: Option<BufferId>,
    /// Leaves out parked particles. Without it, all that are resident count.
    pub count: Option<u32>,
    /// Chunk `n` is `n` slots on from those buffers.
    pub chunk_length: u32,
    /// Those whose turn it is, of how many cohorts, and how many neighbours in a row share a
    /// cohort.
    pub cohort: Cohort,
    pub cohorts: u32,
    pub cohort_run: u32,
    /// Whether there is any telling which invocation steps which particle.
    pub has_known_invocations: bool,
    /// A part with an `is_alive`, for when not every record is a particle.
    pub alive: Option<Name>,
    /// A kernel that finds the followed particle's invocation before the step.
    pub locate: Option<Shader>,
    /// A kernel that finds its new index once the frame's work is done.
    pub follow: Option<Shader>,
}

impl Default for Population {
    fn default() -> Self {
        Self {
            buffers: [PARTICLES; 3],
            marks: None,
            count: None,
            chunk_length: u32::MAX,
            cohort: Cohort::all(u32::MAX),
            cohorts: 1,
            cohort_run: 1,
            has_known_invocations: true,
            alive: None,
            locate: None,
            follow: None,
        }
    }
}

/// The particles `offset`, `offset + stride`, `offset + 2 * stride`, ...: `count` of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cohort {
    pub stride: u32,
    pub offset: u32,
    pub count: u32,
}

impl Cohort {
    pub fn all(particles: u32) -> Self {
        Self::interleaved(particles, 1, 0)
    }

    // ANCHOR: interleaved
    pub fn interleaved(particles: u32, cohorts: u32, frame: u64) -> Self {
        let offset = (frame % u64::from(cohorts)) as u32;
        let count = particles.saturating_sub(offset).div_ceil(cohorts);
        Self {
            stride: cohorts,
            offset,
            count,
        }
    }
    // ANCHOR_END: interleaved

    // ANCHOR: contiguous
    pub fn contiguous(particles: u32, cohorts: u32, frame: u64) -> Self {
        let length = particles.div_ceil(cohorts);
        let offset = ((frame % u64::from(cohorts)) as u32 * length).min(particles);
        Self {
            stride: 1,
            offset,
            count: length.min(particles - offset),
        }
    }
    // ANCHOR_END: contiguous

    /// How many members have an index in `range`.
    pub fn within(self, range: Range<u32>) -> u32 {
        let below = |index: u32| {
            index
                .saturating_sub(self.offset)
                .div_ceil(self.stride)
                .min(self.count)
        };
        below(range.end) - below(range.start)
    }

    /// How many aligned blocks of eight particles hold a member.
    pub fn blocks(self) -> u32 {
        if self.count == 0 || self.stride >= 8 {
            return self.count;
        }
        (self.offset + (self.count - 1) * self.stride) / 8 - self.offset / 8 + 1
    }
}
