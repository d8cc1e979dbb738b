//! The record that most demos keep for each particle.

use glam::Vec2;

use crate::gpu_struct;
use crate::resource::BufferId;

pub const PARTICLES: BufferId = BufferId::named("particles");

gpu_struct! {
    // ANCHOR: particle
    pub struct Particle {
        pub position: Vec2,
        pub velocity: Vec2,
    }
    // ANCHOR_END: particle
}

impl Particle {
    /// How far apart two states of the same particles are, the short way round a world that wraps.
    pub fn mean_distance(from: &[Self], to: &[Self], world: Vec2) -> f64 {
        let distance = |(from, to): (&Self, &Self)| {
            let offset = to.position - from.position;
            f64::from((offset - world * (offset / world).round()).length())
        };
        from.iter().zip(to).map(distance).sum::<f64>() / from.len() as f64
    }

    /// The bytes that `count` particles take.
    pub const fn bytes(count: u32) -> u64 {
        count as u64 * size_of::<Self>() as u64
    }
}
