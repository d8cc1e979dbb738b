//! Particle Life's picture: lines, ghosts and particles, then bloom. Nothing here writes to the particles.

use glam::Vec2;
use lab::readings::{Readings, Value};
use lab::scene::Input;
use plan::picture::{Batch, Paint, Shape};
use plan::{BufferId, Dispatch, Op, PARTICLES, Particle, Plan, Sample, Tier, Wiring, gpu_struct};
use text::number::grouped;
use wgsl::Shader;

use super::controls::*;
use super::step::lanes_per_particle;
use super::world::{Neighbour, World};

const LINE_ENDS: BufferId = BufferId::named("line_ends");
const LINE_COUNTS: BufferId = BufferId::named("line_counts");
const DRAW_COUNTS: BufferId = BufferId::named("draw_counts");
const PAIRS_BEFORE: BufferId = BufferId::named("pairs_before");
const PAST: BufferId = BufferId::named("past");
const WEIGHT: BufferId = BufferId::named("weight");
/// As in `life/lines.wgsl`.
pub const MOST_LINES: u32 = 8192;

/// Up to here drawing costs little either way.
const MOST_ALWAYS_RASTERISED: u32 = 10_000;

// ANCHOR: ghosts
/// The light of the three frames before this one.
pub const GHOST_LIGHT: [f32; 3] = [0.3, 0.1, 0.03];

/// Any faster and a ghost would stand apart, as a particle that is not there.
fn has_ghosts(input: &Input) -> bool {
    let slow_enough = input.settings.number(&SPEED) <= 1.5 || input.settings.is_on(&FAST_GHOSTS);
    input.settings.is_on(&GHOSTS) && slow_enough
}
// ANCHOR_END: ghosts

gpu_struct! {
    pub struct Layers {
        pub sharp: f32,
        pub bloom: f32,
        pub grid: f32,
    }
}

gpu_struct! {
    pub struct LineCounts {
        pub pairs: u32,
        pub kept: u32,
    }
}

#[derive(Default)]
pub struct Drawing {
    /// How many frames have been remembered since the particles were last rearranged.
    remembered: u32,
    /// Whether the last frame counted the pairs, with the same settings.
    counted_pairs: bool,
}

impl Drawing {
    /// Keeps the particles as they are before this frame moves them.
    pub fn remember(
        &mut self,
        input: &Input,
        world: &World,
        rearranged: bool,
        ticks: u32,
        plan: &mut Plan,
    ) {
        let wanted = has_ghosts(input) && input.seen;
        self.counted_pairs &= !rearranged && !input.changed;
        if rearranged || !wanted {
            self.remembered = 0;
        }
        if wanted {
            (0..3).for_each(|slot| plan.storage(PAST.in_slot(slot), Particle::bytes(world.count)));
        }
        if wanted && ticks > 0 {
            self.remembered += 1;
            plan.work.push(Op::Copy {
                from: PARTICLES.bytes(0, Particle::bytes(world.count)),
                to: PAST.in_slot(self.remembered % 3),
            });
        }
    }

    /// Newest first.
    fn ghosts(&self) -> impl Iterator<Item = BufferId> + use<> {
        (1..=self.remembered)
            .rev()
            .take(3)
            .map(|frame| PAST.in_slot(frame % 3))
    }

    pub fn plan(&mut self, input: &Input, world: &World, plan: &mut Plan, readings: &mut Readings) {
        if !input.seen {
            return;
        }
        let (settings, layer) = (input.settings, input.settings.chosen(&LAYER));
        // A world that is drawn small would drown in its own glow.
        let zoom = world.size.x / input.size.x;
        let bloom_stage = (1..)
            .zip(["reduced", "blurred across", "bloom"])
            .find(|(_, name)| *name == layer)
            .map(|(passes, _)| passes);
        let includes = |name: &str| layer == name || layer == "everything" || bloom_stage.is_some();
        let bloom = if bloom_stage.is_some() {
            1.0
        } else if layer == "everything" {
            settings.float(&BLOOM) / zoom.max(1.0)
        } else {
            0.0
        };
        // The passes double the cost of a frame on Canvas 2D, so there they run only to be looked at.
        let has_bloom = input.device.tier != Tier::Canvas2d || bloom_stage.is_some();
        readings.left_out =
            (!has_bloom && bloom > 0.0).then_some("bloom; each point has a glow instead");

        let mut batches = Vec::from_iter(
            (settings.is_on(&LINES) && includes("lines"))
                .then(|| lines(input, world, self.counted_pairs, plan)),
        );
        self.counted_pairs = !batches.is_empty();
        if batches.is_empty() {
            readings.report("lines", 0);
            readings.report("long-lines", 0);
        }
        // The inspector uses `mark` too, whichever batches there are.
        plan.uniform(WEIGHT, &Vec2::ONE);
        let mut spots = |particles: BufferId, light: f32, size: f32| {
            let weight = WEIGHT.in_slot(1 + batches.len() as u32);
            plan.uniform(weight, &Vec2::new(light, size));
            let batch = Batch::new(Shape::Triangles, 0..world.count)
                .wired(Wiring::of([("particles", particles), ("weight", weight)]));
            // Only the particles themselves count as drawn.
            batches.push(Batch {
                is_decoration: light != 1.0 || size != 1.0,
                ..batch
            });
        };
        if includes("ghosts") {
            self.ghosts()
                .zip(GHOST_LIGHT)
                .for_each(|(past, light)| spots(past, light, 1.0));
        }
        if includes("particles") {
            spots(PARTICLES, 1.0, 1.0);
        }
        if !has_bloom && bloom > 0.0 {
            spots(PARTICLES, bloom, 4.0);
        }

        let grid = if settings.is_on(&CELLS) || layer == "grid" {
            0.16
        } else if layer == "everything" {
            0.006
        } else {
            0.0
        };
        plan.uniform(
            BufferId::named("layers"),
            &Layers {
                sharp: f32::from(bloom_stage.is_none()),
                bloom,
                grid,
            },
        );
        let draw_params = input
            .draw_params(
                input.pixels.x as f32 / world.size.x,
                settings.float(&SIZE) * zoom.min(zoom.sqrt()),
            )
            .exposed(world.count, 0.2 / zoom.max(1.0).cbrt(), 1.6);
        let blooms = has_bloom && bloom > 0.0;
        let mut parts = vec!["life/draw.wgsl", "draw/tint-rgb.wgsl"];
        parts.extend((!blooms).then_some("draw/no-bloom.wgsl"));
        let stamping = match settings.chosen(&DRAWING) {
            _ if input.device.tier != Tier::WebGpu => false,
            "auto" => world.count > MOST_ALWAYS_RASTERISED && !input.prefers_raster(),
            chosen => chosen == "stamp",
        };
        if stamping {
            input.stamp(plan, &draw_params, &parts, &batches);
        } else {
            input.draw(
                plan,
                &draw_params,
                &parts,
                Paint::Raster {
                    trails: false,
                    batches,
                },
            );
        }
        if let Some(picture) = plan.picture.as_mut().filter(|_| blooms) {
            picture.bloom_passes = bloom_stage.unwrap_or(3);
        }

        match self.ghosts().last() {
            Some(oldest) if input.samples(&["ghost-gap"]) => {
                plan.probe(
                    "ghosts",
                    0,
                    [PARTICLES, oldest]
                        .map(|buffer| buffer.bytes(0, Particle::bytes(world.count.min(512)))),
                );
            }
            Some(_) => {}
            None => readings.report("ghost-gap", Value::measure(0.0, 1, " px")),
        }
    }
}

/// Keeps the share of the pairs that would have fitted in the last frame, and draws however many that is.
fn lines(input: &Input, world: &World, counted: bool, plan: &mut Plan) -> Batch {
    let ends = LINE_ENDS.bytes(0, 2 * u64::from(MOST_LINES) * size_of::<Neighbour>() as u64);
    plan.storage(LINE_ENDS, ends.size);
    plan.storage(LINE_COUNTS, size_of::<LineCounts>() as u64);
    plan.storage(DRAW_COUNTS, 16);
    plan.storage(PAIRS_BEFORE, 4);

    let parts = input
        .settings
        .parts(&[(SEAM_LINES, "life/bugs/seam-lines.wgsl")]);
    let search = |parts: &[_]| {
        Dispatch::new(
            Shader::new("life/lines.wgsl", parts),
            lanes_per_particle(input, world) * world.count,
            256,
        )
        .into()
    };
    if !counted {
        let counting = [&parts[..], &["life/count-only.wgsl"]].concat();
        plan.work
            .extend([Op::Clear(LINE_COUNTS), search(&counting)]);
    }
    let remember = Op::Copy {
        from: LINE_COUNTS.bytes(0, 4),
        to: PAIRS_BEFORE,
    };
    plan.work
        .extend([remember, Op::Clear(LINE_COUNTS), search(&parts)]);
    plan.work.push(
        Dispatch::new(
            Shader::new("life/lines.wgsl", &[]).entry("count_lines"),
            1,
            1,
        )
        .locked()
        .into(),
    );
    if input.samples(&["lines", "long-lines"]) {
        plan.probe(
            "lines",
            0,
            [LINE_COUNTS.bytes(0, 8)]
                .into_iter()
                .chain(input.shows(&["long-lines"]).then_some(ends))
                .collect::<Vec<_>>(),
        );
    }

    let batch =
        Batch::new(Shape::Lines, 0..2 * MOST_LINES).wired(Wiring::of([("particles", LINE_ENDS)]));
    Batch {
        indirect: Some(DRAW_COUNTS),
        ..batch.decoration(&["life/mark-line.wgsl"])
    }
}

pub fn observe(sample: &Sample, world: &World, readings: &mut Readings) {
    if sample.probe.name == "ghosts" {
        let particles = sample.values::<Particle>();
        let (now, then) = particles.split_at(particles.len() / 2);
        return readings.report(
            "ghost-gap",
            Value::measure(Particle::mean_distance(then, now, world.size), 1, " px"),
        );
    }
    let (counts, ends) = sample.bytes.split_at(size_of::<LineCounts>());
    let LineCounts { pairs, kept } = bytemuck::pod_read_unaligned(counts);
    let drawn = kept.min(MOST_LINES);
    let capped = Value::Text(format!(
        "{} of {} (capped)",
        grouped(drawn.into()),
        grouped(pairs.into())
    ));
    readings.report(
        "lines",
        if pairs > MOST_LINES {
            capped
        } else {
            drawn.into()
        },
    );
    let ends: Vec<Neighbour> = bytemuck::pod_collect_to_vec(ends);
    let is_long = |line: &&[Neighbour]| line[0].position.distance(line[1].position) > 31.0;
    readings.report(
        "long-lines",
        ends.chunks(2).take(drawn as usize).filter(is_long).count() as u32,
    );
}
