//! How much of the canvas has particles in it, judged from a sample of them.

use glam::{UVec2, Vec2};
use lab::readings::{Readings, Value};
use lab::scene::Input;
use plan::{PARTICLES, Particle, Plan, Sample};

use super::chunks::Storage;
use super::command::Command;

pub const PROBE: &str = "coverage";
const TILES: UVec2 = UVec2::new(20, 10);
/// Enough for an even field to reach every tile.
const SAMPLED: u32 = 2048;

#[derive(Default)]
pub struct Coverage {
    canvas: Vec2,
}

impl Coverage {
    pub fn plan(&mut self, input: &Input, command: &Command, plan: &mut Plan) {
        self.canvas = command.size;
        let sampled = Storage::new(input).in_first_chunk(command.active_count.min(SAMPLED));
        plan.probe(PROBE, 0, [PARTICLES.bytes(0, Particle::bytes(sampled))]);
    }

    pub fn observe(&self, sample: &Sample, readings: &mut Readings) {
        let mut occupied = [false; (TILES.x * TILES.y) as usize];
        for particle in sample.values::<Particle>() {
            let place = particle.position / self.canvas;
            if place.cmpge(Vec2::ZERO).all() && place.cmplt(Vec2::ONE).all() {
                let tile = (place * TILES.as_vec2()).as_uvec2().min(TILES - 1);
                occupied[(tile.y * TILES.x + tile.x) as usize] = true;
            }
        }
        let share = occupied.iter().filter(|&&tile| tile).count() as f64 / occupied.len() as f64;
        readings.report("covered", Value::measure(100.0 * share, 0, "%"));
    }
}
