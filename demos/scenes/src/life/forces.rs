//! Holds the forces that a few particles felt through the grid against those from all pairs.

use lab::readings::{Readings, Value};
use lab::scene::Input;
use plan::{BufferId, Dispatch, Plan, Sample};
use wgsl::Shader;

use super::world::World;

pub const PROBE: &str = "forces";
const FELT: BufferId = BufferId::named("felt");
const TRUE_FORCES: BufferId = BufferId::named("true_forces");
/// In the kernel's fixed-point units. Two pipelines may round the odd pair differently.
const TOLERANCE: u32 = 8;

fn sampled(world: &World) -> u32 {
    world.count.min(128)
}

pub fn declare(world: &World, plan: &mut Plan) {
    plan.storage(FELT, 16 * u64::from(sampled(world)));
    plan.storage(TRUE_FORCES, 8 * u64::from(sampled(world)));
}

/// Call this just before a frame's last step.
pub fn check(input: &Input, world: &World, plan: &mut Plan) {
    if !input.samples(&["tested", "wrong-forces"]) {
        return;
    }
    let count = sampled(world);
    let is_compared = input.shows(&["wrong-forces"]);
    if is_compared {
        let shader = Shader::new("life/all-pairs.wgsl", &[]);
        plan.push(Dispatch::new(shader, count, 64));
    }
    let felt = FELT.bytes(0, 16 * u64::from(count));
    let truths = TRUE_FORCES.bytes(0, 8 * u64::from(count));
    plan.probe(PROBE, is_compared.into(), [felt, truths]);
}

pub fn observe(sample: &Sample, readings: &mut Readings) {
    let (felt, truths) = sample.bytes.split_at(sample.bytes.len() / 3 * 2);
    let felt: Vec<[i32; 4]> = bytemuck::pod_collect_to_vec(felt);
    let truths: Vec<[i32; 2]> = bytemuck::pod_collect_to_vec(truths);
    let mut tested = 0.0;
    let mut wrong = 0.0;
    for (&[x, y, pairs, _], &[true_x, true_y]) in felt.iter().zip(&truths) {
        tested += f64::from(pairs);
        if x.abs_diff(true_x) > TOLERANCE || y.abs_diff(true_y) > TOLERANCE {
            wrong += 1.0;
        }
    }

    let count = felt.len() as f64;
    readings.report("tested", Value::measure(tested / count, 0, ""));
    let is_compared = sample.probe.tag == 1;
    if is_compared {
        readings.report("wrong-forces", Value::percent(wrong, count));
    }
}
