//! Measures what cohorts cost in accuracy. A copy of the first particles is stepped on every frame,
//! and then compared with them.

use glam::Vec2;
use lab::readings::{Readings, Value};
use lab::scene::Input;
use plan::{BufferId, Dispatch, Op, PARTICLES, Particle, Plan, Sample, Wiring};

use super::chunks::{CHUNK, Chunk, Storage};
use super::cohorts::Cohorts;
use super::command::{COMMAND, Command};
use super::controls::{PADDING, SPEED};
use super::kernel;

/// The slot of the copy's buffers. No chunk has it.
const SLOT: u32 = u32::MAX;
const COPY: BufferId = PARTICLES.in_slot(SLOT);
const START: BufferId = BufferId::named("start");
/// A trial lasts the fewest whole rotations that reach this many frames.
const SHORTEST_TRIAL: u32 = 30;
/// Enough for a frame of seeding and then the longest trial, which is of 32 cohorts.
pub const LAG: u32 = 33;

#[derive(Default)]
pub struct CohortError {
    /// Frames since the copy was made.
    frames: u32,
    world_size: Vec2,
}

impl CohortError {
    pub fn plan(&mut self, input: &Input, command: Command, plan: &mut Plan) {
        let settings = input.settings;
        let length = Storage::new(input).in_first_chunk(command.active_count.min(2048));
        let bytes = Particle::bytes(length);
        plan.storage(COPY, bytes);
        plan.storage(START, bytes);
        plan.uniform(CHUNK.in_slot(SLOT), &Chunk { base: 0, length });
        let is_rearranged = command.flags != 0;
        if input.changed || is_rearranged {
            self.frames = 0;
        }
        if is_rearranged || input.elapsed == 0.0 {
            return;
        }

        if self.frames == 0 {
            // Before the field takes this frame's step.
            let from = PARTICLES.bytes(0, bytes);
            let copies = [COPY, START].map(|to| Op::copy(from, to));
            plan.work.splice(0..0, copies);
        }
        let step_all = Command {
            time_step: (input.elapsed * settings.number(&SPEED)) as f32,
            update_count: length,
            stride: 1,
            offset: 0,
            ..command
        };
        plan.uniform(COMMAND.in_slot(SLOT), &step_all);
        let shader = kernel::step(settings);
        plan.inspect(Dispatch::new(shader, length, 256).wired(Wiring::slot(SLOT)));

        let trial = SHORTEST_TRIAL.next_multiple_of(Cohorts::new(input).step);
        self.frames = (self.frames + 1) % trial;
        if self.frames == 0 {
            self.world_size = command.size + 2.0 * settings.float(&PADDING);
            let spans = [START, PARTICLES, COPY].map(|buffer| buffer.bytes(0, bytes));
            plan.probe("twin", 0, spans);
        }
    }

    pub fn observe(&self, sample: &Sample, readings: &mut Readings) {
        let particles = sample.values::<Particle>();
        let (start, ends) = particles.split_at(particles.len() / 3);
        let (field, copy) = ends.split_at(start.len());
        let distance = |from, to| Particle::mean_distance(from, to, self.world_size);
        readings.report("error", Value::measure(distance(field, copy), 1, " px"));
        let pace = Value::percent(distance(start, field), distance(start, copy));
        readings.report("pace", pace);
    }
}
