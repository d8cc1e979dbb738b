//! Splits a field over as many buffers as the device's limits require.

use std::ops::Range;

use crate::device::Device;
use crate::layout::{Particle, gpu_struct};
use crate::plan::{BufferId, PARTICLES, Plan, with_headroom};

pub const CHUNK: BufferId = BufferId::named("chunk");

/// Growing a buffer copies it, so even a device with huge limits gets chunks of 256 MiB.
const LONGEST: u32 = 1 << 24;

gpu_struct! {
    pub struct Chunk {
        pub base: u32,
        pub length: u32,
    }
}

impl Chunk {
    pub fn range(self) -> Range<u32> {
        self.base..self.base + self.length
    }
}

pub fn longest(device: &Device) -> u32 {
    device.particles_a_binding().min(LONGEST)
}

/// Declares the buffers for `resident` particles. Chunk `n` lives in slot `n`.
pub fn declare(resident: u32, device: &Device, plan: &mut Plan) -> Vec<Chunk> {
    let longest = longest(device);
    let bases = (0..resident).step_by(longest as usize);
    let chunks: Vec<Chunk> = bases.map(|base| Chunk { base, length: longest.min(resident - base) }).collect();
    for (slot, chunk) in (0..).zip(&chunks) {
        plan.uniform(CHUNK.in_slot(slot), chunk);
        plan.storage(PARTICLES.in_slot(slot), Particle::bytes(with_headroom(chunk.length).min(longest)));
    }
    plan.resident = resident;
    chunks
}
