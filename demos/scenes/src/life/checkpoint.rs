//! A copy of the world on the CPU, which outlives the device.

use lab::scene::Input;
use plan::{BufferId, Op, PARTICLES, Particle, Plan, Sample};

use super::world::World;

pub const PROBE: &str = "checkpoint";
const SNAPSHOT: BufferId = BufferId::named("snapshot");
/// From one checkpoint to the next.
const SECONDS: f64 = 1.0;
/// The most particles that one frame reads back, so that its cost does not grow with the count.
const SLICE: u32 = 1 << 15;

#[derive(Default)]
pub struct Checkpoints {
    pub saved: Option<Checkpoint>,
    /// Those that are on their way back, by the probes' tag.
    arriving: Vec<(u32, Checkpoint)>,
    /// How many snapshots have been taken. The latest one's number tags its probes.
    taken: u32,
    /// How many particles of the snapshot have been asked for.
    asked: u32,
    until_next: f64,
}

impl Checkpoints {
    // ANCHOR: checkpoint
    pub fn plan(&mut self, input: &Input, now: Moment, plan: &mut Plan) {
        let count = now.world.count;
        let all = Particle::bytes(count);
        plan.storage(SNAPSHOT, all);
        self.until_next -= input.elapsed;
        let due = self.until_next <= 0.0 && self.asked >= count;
        // A change makes the lab ignore samples that are on their way, so it needs a fresh one.
        if due || input.changed || input.click.is_some() || self.taken == 0 {
            self.until_next = SECONDS;
            self.asked = 0;
            self.taken += 1;
            plan.push(Op::copy(PARTICLES.bytes(0, all), SNAPSHOT));
            self.arriving.retain(|(tag, _)| self.taken - tag < 4);
            self.arriving.push((self.taken, Checkpoint::awaiting(now)));
        }
        if self.asked < count {
            let slice = SLICE.min(count - self.asked);
            let span = SNAPSHOT.bytes(Particle::bytes(self.asked), Particle::bytes(slice));
            plan.probe(PROBE, self.taken, [span]);
            self.asked += slice;
        }
    }
    // ANCHOR_END: checkpoint

    /// One that has lost a slice never fills, and so is never used.
    pub fn observe(&mut self, sample: &Sample) {
        let tag = sample.probe.tag;
        let Some(at) = self.arriving.iter().position(|(own, _)| *own == tag) else {
            return;
        };
        let (_, checkpoint) = &mut self.arriving[at];
        checkpoint.particles.extend(sample.values::<Particle>());
        if checkpoint.particles.len() == checkpoint.moment.world.count as usize {
            let (_, complete) = self.arriving.remove(at);
            self.saved = Some(complete);
            // The older ones are of no more use.
            self.arriving.drain(..at);
        }
    }

    /// For when the snapshot has gone: with the device, or in a frame that did not keep it.
    pub fn forget_snapshot(&mut self) {
        *self = Self {
            saved: self.saved.take(),
            ..Self::default()
        };
    }
}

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
    fn awaiting(moment: Moment) -> Self {
        Self {
            particles: Vec::with_capacity(moment.world.count as usize),
            moment,
        }
    }

    // ANCHOR: sample
    /// Keeps about one particle in so many of each species, so that `count` remain.
    pub fn thin_to(&mut self, count: u32) {
        let species = self.moment.world.species as usize;
        let rounds_before = self.particles.len() / species;
        let rounds_after = (count as usize).div_ceil(species);
        let stride = rounds_before as f64 / rounds_after as f64;
        let mut kept = Vec::new();
        for id in 0..count as usize {
            let round = ((id / species) as f64 * stride) as usize;
            let old_id = round * species + id % species;
            kept.push(self.particles[old_id.min(self.particles.len() - 1)]);
        }
        self.particles = kept;
        self.moment.world.count = count;
        self.moment.spawned = 0;
    }
    // ANCHOR_END: sample
}
