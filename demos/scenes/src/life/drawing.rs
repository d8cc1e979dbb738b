//! Particle Life's picture: lines, ghosts and particles, then bloom.
//! Nothing here writes to the particles.

use glam::Vec2;
use lab::readings::Readings;
use lab::scene::Input;
use lab::settings::Settings;
use plan::picture::{Batch, Paint, Shape};
use plan::{BufferId, PARTICLES, Plan, Tier, Wiring, gpu_struct};

use super::controls::{BLOOM, CELLS, DRAWING, LAYER, LINES, SIZE};
use super::ghosts::{GHOST_LIGHT, Ghosts};
use super::lines;
use super::world::World;

const LAYERS: BufferId = BufferId::named("layers");
/// A batch's share of the light, and of the radius.
const WEIGHT: BufferId = BufferId::named("weight");
/// Up to here drawing costs little either way.
const MOST_ALWAYS_RASTERISED: u32 = 10_000;

gpu_struct! {
    pub struct Layers {
        pub sharp: f32,
        pub bloom: f32,
        pub grid: f32,
    }
}

/// How many of the bloom's passes to run, if the reader is looking at the result of one alone.
fn bloom_stage(settings: &Settings) -> Option<u32> {
    match settings.chosen(&LAYER) {
        "reduced" => Some(1),
        "blurred across" => Some(2),
        "bloom" => Some(3),
        _ => None,
    }
}

/// Whether the picture has this layer. The bloom is made from all of them.
fn includes(settings: &Settings, layer: &str) -> bool {
    let chosen = settings.chosen(&LAYER);
    chosen == layer || chosen == "everything" || bloom_stage(settings).is_some()
}

impl Layers {
    fn new(settings: &Settings, zoom: f32) -> Self {
        let mut layers = Self {
            sharp: 1.0,
            bloom: 0.0,
            grid: 0.0,
        };
        if bloom_stage(settings).is_some() {
            layers.sharp = 0.0;
            layers.bloom = 1.0;
        } else if settings.is_chosen(&LAYER, "everything") {
            // A world that is drawn small would drown in its own glow.
            layers.bloom = settings.float(&BLOOM) / zoom.max(1.0);
            layers.grid = 0.006;
        }
        if settings.is_on(&CELLS) || settings.is_chosen(&LAYER, "grid") {
            layers.grid = 0.16;
        }
        layers
    }
}

#[derive(Default)]
pub struct Drawing {
    /// Whether the last frame counted the pairs that may have lines.
    counted_pairs: bool,
}

impl Drawing {
    /// For when the last frame's count of pairs no longer holds.
    pub fn forget_pairs(&mut self) {
        self.counted_pairs = false;
    }

    pub fn plan(
        &mut self,
        input: &Input,
        world: &World,
        ghosts: &Ghosts,
        plan: &mut Plan,
        readings: &mut Readings,
    ) {
        let settings = input.settings;
        let zoom = world.size.x / input.size.x;
        let layers = Layers::new(settings, zoom);
        // The passes double the cost of a frame on Canvas 2D, so there they run only to be seen.
        let can_bloom = input.device.tier != Tier::Canvas2d || bloom_stage(settings).is_some();
        let blooms = layers.bloom > 0.0 && can_bloom;
        let imitates_bloom = layers.bloom > 0.0 && !can_bloom;
        readings.left_out = imitates_bloom.then_some("bloom; each point has a glow instead");

        let mut batches = Vec::new();
        let has_lines = settings.is_on(&LINES) && includes(settings, "lines");
        if has_lines {
            batches.push(lines::plan(input, world, self.counted_pairs, plan));
        } else {
            readings.report("lines", 0);
            readings.report("long-lines", 0);
        }
        self.counted_pairs = has_lines;

        // Each buffer of spots, and its weight.
        let mut spots = Vec::new();
        if includes(settings, "ghosts") {
            spots.extend(
                ghosts
                    .buffers()
                    .zip(GHOST_LIGHT.map(|light| Vec2::new(light, 1.0))),
            );
        }
        if includes(settings, "particles") {
            spots.push((PARTICLES, Vec2::ONE));
        }
        if imitates_bloom {
            spots.push((PARTICLES, Vec2::new(layers.bloom, 4.0)));
        }
        // Slot 0 is for the inspector, which uses `mark` whichever batches there are.
        plan.uniform(WEIGHT, &Vec2::ONE);
        for (particles, weight) in spots {
            let uniform = WEIGHT.in_slot(1 + batches.len() as u32);
            plan.uniform(uniform, &weight);
            let wiring = Wiring::of([("particles", particles), ("weight", uniform)]);
            let mut batch = Batch::new(Shape::Triangles, 0..world.count).wired(wiring);
            // Only the particles themselves count as drawn.
            batch.is_decoration = weight != Vec2::ONE;
            batches.push(batch);
        }
        plan.uniform(LAYERS, &layers);

        let scale = input.pixels.x as f32 / world.size.x;
        let radius = settings.float(&SIZE) * zoom.min(zoom.sqrt());
        let mean_light = 0.2 / zoom.max(1.0).cbrt();
        let draw_params = input
            .draw_params(scale, radius)
            .exposed(world.count, mean_light, 1.6);
        let mut parts = vec!["life/draw.wgsl", "draw/tint-rgb.wgsl"];
        if !blooms {
            parts.push("draw/no-bloom.wgsl");
        }
        if should_stamp(input, world) {
            input.stamp(plan, &draw_params, &parts, &batches);
        } else {
            input.draw(plan, &draw_params, &parts, Paint::raster(batches));
        }
        if blooms && let Some(picture) = &mut plan.picture {
            picture.bloom_passes = bloom_stage(settings).unwrap_or(3);
        }
    }
}

fn should_stamp(input: &Input, world: &World) -> bool {
    match input.settings.chosen(&DRAWING) {
        _ if input.device.tier != Tier::WebGpu => false,
        "auto" => world.count > MOST_ALWAYS_RASTERISED && !input.prefers_raster(),
        chosen => chosen == "stamp",
    }
}
