//! A copy of the world on the CPU, which outlives the device.

use lab::scene::Input;
use plan::{BufferId, Op, PARTICLES, Particle, Plan, Sample};

use super::world::World;

pub const PROBE: &str = "checkpoint";
const SNAPSHOT: BufferId = BufferId::named("snapshot");
const SECONDS: f64 = 1.0;
/// The particles that one frame reads back, so that its cost to the CPU does not grow with the count.
const SLICE: u32 = 1 << 15;

#[derive(Default)]
pub struct Checkpoints {
    pub saved: Option<Checkpoint>,
    /// Those that are on their way back, by the probes' tag.
    arriving: Vec<(u32, Checkpoint)>,
    taken: u32,
    /// How many particles of the snapshot have been asked for.
    asked: u32,
    until_next: f64,
}

impl Checkpoints {
    // ANCHOR: checkpoint
    pub fn plan(&mut self, input: &Input, now: Moment, plan: &mut Plan) {
        let (count, all) = (now.world.count, Particle::bytes(now.world.count));
        plan.storage(SNAPSHOT, all);
        self.until_next -= input.elapsed;
        let due = self.until_next <= 0.0 && self.asked >= count;
        // A change makes the lab ignore samples that are on their way, so it needs a fresh one.
        if due || input.changed || input.click.is_some() || self.taken == 0 {
            (self.until_next, self.asked, self.taken) = (SECONDS, 0, self.taken + 1);
            plan.work.push(Op::Copy {
                from: PARTICLES.bytes(0, all),
                to: SNAPSHOT,
            });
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
        let Some(at) = self
            .arriving
            .iter()
            .position(|(tag, _)| *tag == sample.probe.tag)
        else {
            return;
        };
        let Checkpoint { particles, moment } = &mut self.arriving[at].1;
        particles.extend(sample.values::<Particle>());
        if particles.len() == moment.world.count as usize {
            self.saved = self
                .arriving
                .drain(..=at)
                .next_back()
                .map(|(_, checkpoint)| checkpoint);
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
        let (species, before) = (self.moment.world.species as usize, self.particles.len());
        let rounds = (before / species) as f64 / (count as usize).div_ceil(species) as f64;
        let kept = |id: usize| {
            self.particles[(((id / species) as f64 * rounds) as usize * species + id % species)
                .min(before - 1)]
        };
        self.particles = (0..count as usize).map(kept).collect();
        (self.moment.world.count, self.moment.spawned) = (count, 0);
    }
    // ANCHOR_END: sample
}
