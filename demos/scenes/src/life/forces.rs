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
    if input.samples(&["tested", "wrong-forces"]) {
        let (count, comparing) = (sampled(world), input.shows(&["wrong-forces"]));
        plan.work.extend(
            comparing
                .then(|| Dispatch::new(Shader::new("life/all-pairs.wgsl", &[]), count, 64).into()),
        );
        plan.probe(
            PROBE,
            comparing.into(),
            [
                FELT.bytes(0, 16 * u64::from(count)),
                TRUE_FORCES.bytes(0, 8 * u64::from(count)),
            ],
        );
    }
}

pub fn observe(sample: &Sample, readings: &mut Readings) {
    let words = sample.values::<i32>();
    let (felt, truths) = words.split_at(words.len() / 3 * 2);
    let count = (truths.len() / 2) as f64;
    readings.report(
        "tested",
        Value::measure(
            felt.chunks(4).map(|own| f64::from(own[2])).sum::<f64>() / count,
            0,
            "",
        ),
    );
    if sample.probe.tag == 1 {
        let is_wrong = |(own, truth): &(&[i32], &[i32])| {
            own.iter()
                .zip(*truth)
                .any(|(own, truth)| own.abs_diff(*truth) > TOLERANCE)
        };
        readings.report(
            "wrong-forces",
            Value::percent(
                felt.chunks(4)
                    .zip(truths.chunks(2))
                    .filter(is_wrong)
                    .count() as f64,
                count,
            ),
        );
    }
}
