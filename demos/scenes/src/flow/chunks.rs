//! Splits a field over as many buffers as the device's limits require.

use std::ops::Range;

use lab::scene::Input;
use lab::standard::COUNT;
use plan::{BufferId, PARTICLES, Particle, Plan, gpu_struct, with_headroom};

use super::controls::{CHUNK_LENGTH, RECORD};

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
        let particles_a_record = record / size_of::<Particle>() as u32;
        let most = input.device.particles_a_binding().min(LONGEST) / particles_a_record;
        let least = (settings.whole(&COUNT) / MOST_SMALL_CHUNKS).next_power_of_two();
        // The option "most" is not a number.
        let chosen = settings.chosen(&CHUNK_LENGTH).parse().unwrap_or(most);
        Self {
            record,
            longest: chosen.max(least).min(most),
        }
    }

    /// How many of the first `count` particles are in the first chunk.
    pub fn in_first_chunk(self, count: u32) -> u32 {
        count.min(self.longest)
    }

    // ANCHOR: declare
    /// Declares the buffers for `resident` particles. Chunk `n` lives in slot `n`.
    pub fn declare(self, resident: u32, plan: &mut Plan) -> Vec<Chunk> {
        let mut chunks = Vec::new();
        for slot in 0..resident.div_ceil(self.longest) {
            let base = slot * self.longest;
            let length = self.longest.min(resident - base);
            let chunk = Chunk { base, length };
            let room = with_headroom(length).min(self.longest);
            let bytes = u64::from(room) * u64::from(self.record);
            plan.uniform(CHUNK.in_slot(slot), &chunk);
            plan.storage(PARTICLES.in_slot(slot), bytes);
            chunks.push(chunk);
        }
        plan.resident = resident;
        chunks
    }
    // ANCHOR_END: declare
}
