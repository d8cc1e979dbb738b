//! Doing a share of the particles each frame, in rotation.

use std::ops::Range;

use super::controls::{COHORT_ORDER, DRAW_COHORTS, STEP_COHORTS};
use crate::demo::COUNT;
use crate::scene::Input;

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

/// The reference design's stride for a count.
pub fn reference_step_cohorts(particles: u32) -> u32 {
    let thresholds = [450_000, 1_200_000, 2_400_000, 8_000_000, 16_000_000];
    1 << thresholds
        .iter()
        .filter(|&&threshold| particles > threshold)
        .count()
}

pub fn reference_draw_cohorts(particles: u32) -> u32 {
    particles.div_ceil(1_050_000).max(1)
}

/// How the settings share out the work.
#[derive(Clone, Copy, Debug)]
pub struct Sharing {
    pub step: u32,
    pub draw: u32,
    pub contiguous: bool,
    pub governed: bool,
}

impl Sharing {
    pub fn new(input: &Input) -> Self {
        let (settings, particles) = (input.settings, input.settings.whole(&COUNT));
        if settings.chosen(&STEP_COHORTS) == "auto" {
            // Contiguous cohorts save the most, and only the one that moved is drawn.
            let cohorts = input.governed_cohorts();
            return Self {
                step: cohorts,
                draw: 1,
                contiguous: true,
                governed: true,
            };
        }
        Self {
            step: settings
                .chosen(&STEP_COHORTS)
                .parse()
                .unwrap_or_else(|_| reference_step_cohorts(particles)),
            draw: settings
                .chosen(&DRAW_COHORTS)
                .parse()
                .unwrap_or_else(|_| reference_draw_cohorts(particles)),
            contiguous: settings.chosen(&COHORT_ORDER) == "contiguous",
            governed: false,
        }
    }

    pub fn stepped(self, particles: u32, frame: u64) -> Cohort {
        let cohort = if self.contiguous {
            Cohort::contiguous
        } else {
            Cohort::interleaved
        };
        cohort(particles, self.step, frame)
    }
}
