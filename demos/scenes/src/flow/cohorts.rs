//! Doing a share of the particles each frame, in rotation.

use lab::scene::Input;
use plan::Cohort;

use super::controls::{COHORT_ORDER, DRAW_COHORTS, STEP_COHORTS};
use lab::standard::COUNT;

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
