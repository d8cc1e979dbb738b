//! The uniforms of a flow field, and the clock that its waves follow.

use std::f64::consts::TAU;

use glam::Vec2;
use plan::{BufferId, gpu_struct};

pub const COMMAND: BufferId = BufferId::named("command");
pub const LOOK: BufferId = BufferId::named("look");

pub const INITIALISE: u32 = 1;
pub const RESIZE: u32 = 2;

gpu_struct! {
    /// All that the CPU tells the GPU in a steady frame.
    // ANCHOR: command
    pub struct Command {
        pub size: Vec2,
        pub previous_size: Vec2,
        pub pointer: Vec2,
        pub phases: Vec2,
        pub time_step: f32,
        pub interaction: f32,
        pub active_count: u32,
        pub update_count: u32,
        pub trail_alpha: f32,
        pub flags: u32,
        pub stride: u32,
        pub offset: u32,
    }
    // ANCHOR_END: command
}

gpu_struct! {
    pub struct Look {
        pub seed: u32,
        pub first_new: u32,
        pub spread: f32,
        pub padding: f32,
        pub cohorts: u32,
        pub cohort_run: u32,
    }
}

/// The phases of the two waves.
#[derive(Clone, Copy, Debug, Default)]
pub struct Waves {
    phases: [f64; 2],
}

impl Waves {
    // ANCHOR: waves
    /// Moves on by `elapsed` seconds of wall time, and returns the simulated seconds.
    pub fn advance(&mut self, elapsed: f64, speed: f64) -> f64 {
        let speed = if speed.is_finite() { speed } else { 1.0 };
        let simulated = elapsed * speed.clamp(0.1, 8.0);
        // Adding, rather than multiplying the total time, lets the speed change without a jump.
        // Wrapping in f64 keeps the phases as precise after a day as after a second.
        self.phases[0] = (self.phases[0] + 0.28 * simulated) % TAU;
        self.phases[1] = (self.phases[1] + 0.22 * simulated) % TAU;
        simulated
    }
    // ANCHOR_END: waves

    pub fn phases(&self) -> Vec2 {
        Vec2::from(self.phases.map(|phase| phase as f32))
    }
}
