//! The lines between close particles of one species, which `life/lines.wgsl` finds.

use lab::readings::{Readings, Value};
use lab::scene::Input;
use plan::picture::{Batch, Shape};
use plan::{BufferId, Dispatch, Op, Plan, Sample, Wiring, gpu_struct};
use text::number::grouped;
use wgsl::Shader;

use super::controls::SEAM_LINES;
use super::world::{Neighbour, World, lanes_per_particle};

const KERNELS: &str = "life/lines.wgsl";
const LINE_ENDS: BufferId = BufferId::named("line_ends");
const LINE_COUNTS: BufferId = BufferId::named("line_counts");
const DRAW_COUNTS: BufferId = BufferId::named("draw_counts");
const PAIRS_BEFORE: BufferId = BufferId::named("pairs_before");
/// As in the shader.
pub const MOST_LINES: u32 = 8192;
/// A little over the shader's `LINE_LENGTH`, so only a line across the screen is longer.
const LONGEST_LINE: f32 = 31.0;

gpu_struct! {
    pub struct LineCounts {
        pub pairs: u32,
        pub kept: u32,
    }
}

/// Keeps the share of the pairs that would have fitted last frame, and draws however many that is.
/// Unless the last frame has `counted` them, an extra search does.
pub fn plan(input: &Input, world: &World, counted: bool, plan: &mut Plan) -> Batch {
    let ends = LINE_ENDS.bytes(0, 2 * u64::from(MOST_LINES) * size_of::<Neighbour>() as u64);
    let counts = LINE_COUNTS.bytes(0, size_of::<LineCounts>() as u64);
    plan.storage(LINE_ENDS, ends.size);
    plan.storage(LINE_COUNTS, counts.size);
    plan.storage(DRAW_COUNTS, 16);
    plan.storage(PAIRS_BEFORE, 4);

    let bugs = input
        .settings
        .parts(&[(SEAM_LINES, "life/bugs/seam-lines.wgsl")]);
    let invocations = lanes_per_particle(input, world) * world.count;
    let search = |parts: &[&str]| Dispatch::new(Shader::new(KERNELS, parts), invocations, 256);
    if !counted {
        let mut parts = bugs.clone();
        parts.push("life/count-only.wgsl");
        plan.push(Op::Clear(LINE_COUNTS));
        plan.push(search(&parts));
    }
    plan.push(Op::copy(LINE_COUNTS.bytes(0, 4), PAIRS_BEFORE));
    plan.push(Op::Clear(LINE_COUNTS));
    plan.push(search(&bugs));
    let count_lines = Shader::new(KERNELS, &[]).entry("count_lines");
    plan.push(Dispatch::new(count_lines, 1, 1).locked());

    if input.samples(&["lines", "long-lines"]) {
        let mut spans = vec![counts];
        if input.shows(&["long-lines"]) {
            spans.push(ends);
        }
        plan.probe("lines", 0, spans);
    }

    let mut batch = Batch::new(Shape::Lines, 0..2 * MOST_LINES)
        .wired(Wiring::of([("particles", LINE_ENDS)]))
        .decoration(&["life/mark-line.wgsl"]);
    batch.indirect = Some(DRAW_COUNTS);
    batch
}

pub fn observe(sample: &Sample, readings: &mut Readings) {
    let (counts, ends) = sample.bytes.split_at(size_of::<LineCounts>());
    let LineCounts { pairs, kept } = bytemuck::pod_read_unaligned(counts);
    let drawn = kept.min(MOST_LINES);
    if pairs > MOST_LINES {
        let [drawn, pairs] = [drawn, pairs].map(|count| grouped(count.into()));
        readings.report("lines", Value::Text(format!("{drawn} of {pairs} (capped)")));
    } else {
        readings.report("lines", drawn);
    }

    let lines: Vec<[Neighbour; 2]> = bytemuck::pod_collect_to_vec(ends);
    let lines = lines.iter().take(drawn as usize);
    let long = lines.filter(|[start, end]| start.position.distance(end.position) > LONGEST_LINE);
    readings.report("long-lines", long.count() as u32);
}
