//! Doing a share of the particles each frame, in rotation.

use lab::scene::Input;
use lab::standard::COUNT;
use plan::Cohort;

use super::controls::{COHORT_ORDER, DRAW_COHORTS, STEP_COHORTS};

/// The reference design's stride for a count.
pub fn reference_step_cohorts(particles: u32) -> u32 {
    let thresholds = [450_000, 1_200_000, 2_400_000, 8_000_000, 16_000_000];
    let passed = thresholds.into_iter().filter(|&at| particles > at);
    1 << passed.count()
}

pub fn reference_draw_cohorts(particles: u32) -> u32 {
    particles.div_ceil(1_050_000).max(1)
}

/// How the settings share out the work.
#[derive(Clone, Copy, Debug)]
pub struct Cohorts {
    /// How many frames it takes to step every particle, and to draw every one.
    pub step: u32,
    pub draw: u32,
    /// Each cohort is one run of the buffer. Otherwise they interleave.
    pub contiguous: bool,
    /// The governor chooses the number.
    pub governed: bool,
}

impl Cohorts {
    pub fn new(input: &Input) -> Self {
        let settings = input.settings;
        if settings.is_chosen(&STEP_COHORTS, "auto") {
            // Contiguous cohorts save the most, and only the one that moved is drawn.
            return Self {
                step: input.governed_cohorts(),
                draw: 1,
                contiguous: true,
                governed: true,
            };
        }
        // The only other option that is not a number is "reference".
        let step = settings.chosen(&STEP_COHORTS).parse();
        let draw = settings.chosen(&DRAW_COHORTS).parse();
        let particles = settings.whole(&COUNT);
        Self {
            step: step.unwrap_or(reference_step_cohorts(particles)),
            draw: draw.unwrap_or(reference_draw_cohorts(particles)),
            contiguous: settings.is_chosen(&COHORT_ORDER, "contiguous"),
            governed: false,
        }
    }

    /// The cohort whose turn it is.
    pub fn stepped(self, particles: u32, frame: u64) -> Cohort {
        if self.contiguous {
            Cohort::contiguous(particles, self.step, frame)
        } else {
            Cohort::interleaved(particles, self.step, frame)
        }
    }

    /// How many neighbours in the buffer share a cohort.
    pub fn run_length(self, particles: u32) -> u32 {
        if self.contiguous {
            particles.div_ceil(self.step)
        } else {
            1
        }
    }
}
