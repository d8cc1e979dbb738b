//! Splits a field over as many buffers as the device's limits require.

use std::ops::Range;

use lab::scene::Input;
use plan::{BufferId, PARTICLES, Particle, Plan, gpu_struct, with_headroom};

use super::controls::{CHUNK_LENGTH, RECORD};
use lab::standard::COUNT;

pub const CHUNK: BufferId = BufferId::named("chunk");

/// Growing a buffer copies it, so even a device with huge limits gets chunks of 256 MiB.
const LONGEST: u32 = 1 << 24;
/// A chosen length is raised rather than pass about this many.
const MOST_SMALL_CHUNKS: u32 = 64;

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

/// How a field is kept.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Storage {
    /// In bytes.
    pub record: u32,
    /// The particles in a full chunk.
    pub longest: u32,
}

impl Storage {
    pub fn new(input: &Input) -> Self {
        let settings = input.settings;
        let record = settings.chosen(&RECORD).parse().unwrap_or(16);
        let most = input.device.particles_a_binding().min(LONGEST)
            / (record / size_of::<Particle>() as u32);
        let chosen = settings.chosen(&CHUNK_LENGTH).parse().unwrap_or(most);
        Self {
            record,
            longest: chosen
                .max((settings.whole(&COUNT) / MOST_SMALL_CHUNKS).next_power_of_two())
                .min(most),
        }
    }

    // ANCHOR: declare
    /// Declares the buffers for `resident` particles. Chunk `n` lives in slot `n`.
    pub fn declare(self, resident: u32, plan: &mut Plan) -> Vec<Chunk> {
        let chunk = |base| Chunk {
            base,
            length: self.longest.min(resident - base),
        };
        let chunks: Vec<Chunk> = (0..resident)
            .step_by(self.longest as usize)
            .map(chunk)
            .collect();
        for (slot, chunk) in (0..).zip(&chunks) {
            let room = with_headroom(chunk.length).min(self.longest);
            plan.uniform(CHUNK.in_slot(slot), chunk);
            plan.storage(
                PARTICLES.in_slot(slot),
                u64::from(room) * u64::from(self.record),
            );
        }
        plan.resident = resident;
        chunks
    }
    // ANCHOR_END: declare
}
