//! Ghosts: copies of the particles as they were on the last few frames, drawn faintly.

use lab::readings::{Readings, Value};
use lab::scene::Input;
use plan::{BufferId, Op, PARTICLES, Particle, Plan, Sample};

use super::controls::{FAST_GHOSTS, GHOSTS, SPEED};
use super::world::World;

pub const PROBE: &str = "ghosts";
pub const GHOSTS_KEPT: u32 = GHOST_LIGHT.len() as u32;
const PAST: BufferId = BufferId::named("past");

// ANCHOR: ghosts
/// The light of the three frames before this one.
pub const GHOST_LIGHT: [f32; 3] = [0.3, 0.1, 0.03];

/// Any faster and a ghost would stand apart, as a particle that is not there.
fn has_ghosts(input: &Input) -> bool {
    let slow_enough = input.settings.number(&SPEED) <= 1.5 || input.settings.is_on(&FAST_GHOSTS);
    input.settings.is_on(&GHOSTS) && slow_enough
}
// ANCHOR_END: ghosts

#[derive(Default)]
pub struct Ghosts {
    /// How many frames in a row have been remembered.
    remembered: u32,
}

impl Ghosts {
    pub fn forget(&mut self) {
        self.remembered = 0;
    }

    /// Keeps the particles as they are before this frame's ticks move them.
    pub fn remember(&mut self, input: &Input, world: &World, ticks: u32, plan: &mut Plan) {
        if !has_ghosts(input) || !input.seen {
            self.forget();
            return;
        }
        let bytes = Particle::bytes(world.count);
        for slot in 0..GHOSTS_KEPT {
            plan.storage(PAST.in_slot(slot), bytes);
        }
        if ticks > 0 {
            self.remembered += 1;
            plan.push(Op::copy(
                PARTICLES.bytes(0, bytes),
                PAST.in_slot(self.remembered % GHOSTS_KEPT),
            ));
        }
    }

    /// Newest first.
    pub fn buffers(&self) -> impl Iterator<Item = BufferId> + use<> {
        let frames = (1..=self.remembered).rev().take(GHOST_LIGHT.len());
        frames.map(|frame| PAST.in_slot(frame % GHOSTS_KEPT))
    }

    /// Asks how far the oldest ghosts are from their particles.
    pub fn measure(&self, input: &Input, world: &World, plan: &mut Plan, readings: &mut Readings) {
        let Some(oldest) = self.buffers().last() else {
            readings.report("ghost-gap", Value::measure(0.0, 1, " px"));
            return;
        };
        if input.samples(&["ghost-gap"]) {
            let bytes = Particle::bytes(world.count.min(512));
            let spans = [PARTICLES.bytes(0, bytes), oldest.bytes(0, bytes)];
            plan.probe(PROBE, 0, spans);
        }
    }
}

pub fn observe(sample: &Sample, world: &World, readings: &mut Readings) {
    let particles = sample.values::<Particle>();
    let (now, then) = particles.split_at(particles.len() / 2);
    let gap = Particle::mean_distance(then, now, world.size);
    readings.report("ghost-gap", Value::measure(gap, 1, " px"));
}
