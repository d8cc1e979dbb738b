//! Measures what cohorts cost in accuracy: a copy of the first particles is stepped on every frame, and compared.

use glam::Vec2;
use lab::readings::{Readings, Value};
use lab::scene::Input;
use plan::{BufferId, Dispatch, Op, PARTICLES, Particle, Plan, Sample, Wiring};
use wgsl::Shader;

use super::chunks::{self, CHUNK, Chunk};
use super::cohorts::Sharing;
use super::command::{COMMAND, Command};
use super::controls::{PADDING, SPEED};
use super::field::physics_parts;

/// No chunk has this slot.
const SLOT: u32 = u32::MAX;
const START: BufferId = BufferId::named("start");
/// A race lasts the fewest whole rotations that reach this many frames.
const SHORTEST_RACE: u32 = 30;
/// Enough for a frame of seeding and then the longest race, which is of 32 cohorts.
pub const LAG: u32 = 33;

#[derive(Default)]
pub struct Twin {
    /// Frames since the twin was copied from the field.
    frames: u32,
    span: Vec2,
}

impl Twin {
    pub fn plan(&mut self, input: &Input, command: Command, plan: &mut Plan) {
        let settings = input.settings;
        let length = command
            .active_count
            .min(2048)
            .min(chunks::Storage::new(input).longest);
        let first = |buffer: BufferId| buffer.bytes(0, Particle::bytes(length));
        plan.storage(PARTICLES.in_slot(SLOT), Particle::bytes(length));
        plan.storage(START, Particle::bytes(length));
        plan.uniform(CHUNK.in_slot(SLOT), &Chunk { base: 0, length });
        if input.changed || command.flags != 0 {
            self.frames = 0;
        }
        if command.flags != 0 || input.elapsed == 0.0 {
            return;
        }

        if self.frames == 0 {
            plan.work.splice(
                0..0,
                [PARTICLES.in_slot(SLOT), START].map(|to| Op::Copy {
                    from: first(PARTICLES),
                    to,
                }),
            );
        }
        let time_step = (input.elapsed * settings.number(&SPEED)) as f32;
        plan.uniform(
            COMMAND.in_slot(SLOT),
            &Command {
                time_step,
                update_count: length,
                stride: 1,
                offset: 0,
                ..command
            },
        );
        let shader = Shader::new("flow/step.wgsl", &physics_parts(settings));
        plan.inspection.push(
            Dispatch::new(shader, length, 256)
                .wired(Wiring::slot(SLOT))
                .into(),
        );

        self.frames = (self.frames + 1) % SHORTEST_RACE.next_multiple_of(Sharing::new(input).step);
        if self.frames == 0 {
            self.span = command.size + 2.0 * settings.float(&PADDING);
            plan.probe(
                "twin",
                0,
                [START, PARTICLES, PARTICLES.in_slot(SLOT)].map(first),
            );
        }
    }

    pub fn observe(&self, sample: &Sample, readings: &mut Readings) {
        let particles = sample.values::<Particle>();
        let (start, ends) = particles.split_at(particles.len() / 3);
        let (field, twin) = ends.split_at(start.len());
        let distance = |from, to| Particle::mean_distance(from, to, self.span);
        readings.report("error", Value::measure(distance(field, twin), 1, " px"));
        readings.report(
            "pace",
            Value::percent(distance(start, field), distance(start, twin)),
        );
    }
}
