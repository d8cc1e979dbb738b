//! A copy of the world on the CPU, which outlives the device.

use super::world::World;
use crate::layout::Particle;

pub struct Checkpoint {
    pub particles: Vec<Particle>,
    pub moment: Moment,
}

/// All of the world but its particles.
#[derive(Clone, Copy, Default)]
pub struct Moment {
    pub world: World,
    /// In simulated seconds.
    pub age: f64,
    /// How many of the particles came from clicks. They follow the others.
    pub spawned: u32,
}

impl Checkpoint {
    // ANCHOR: sample
    /// Keeps about one particle in so many of each species, so that `count` remain.
    pub fn thin_to(&mut self, count: u32) {
        let (species, before) = (self.moment.world.species as usize, self.particles.len());
        let rounds = (before / species) as f64 / (count as usize).div_ceil(species) as f64;
        let kept = |id: usize| {
            self.particles
                [(((id / species) as f64 * rounds) as usize * species + id % species).min(before - 1)]
        };
        self.particles = (0..count as usize).map(kept).collect();
        (self.moment.world.count, self.moment.spawned) = (count, 0);
    }
    // ANCHOR_END: sample
}
