//! Chooses how a flow field is drawn.

use lab::scene::Input;
use lab::settings::Settings;
use lab::standard::COUNT;
use plan::picture::{Batch, LightFormat, Paint, Shape};
use plan::{Cohort, Plan, Wiring};

use super::chunks::Chunk;
use super::cohorts::Cohorts;
use super::controls::*;
use super::kernel;

/// Above this the reference design draws points, at pixel ratio 1.
const MOST_REFERENCE_TRIANGLES: u32 = 450_000;

fn reference_points(settings: &Settings) -> bool {
    settings.is_chosen(&DRAWING, "reference") && settings.whole(&COUNT) > MOST_REFERENCE_TRIANGLES
}

/// The highest pixel ratio that these settings allow.
pub fn sharpest(settings: &Settings) -> f32 {
    if reference_points(settings) {
        1.0
    } else {
        f32::INFINITY
    }
}

pub struct Drawing {
    /// `None` splats.
    shape: Option<Shape>,
    drawn: Cohort,
    /// How many frames it takes to draw every particle.
    pub cohorts: u32,
}

impl Drawing {
    pub fn new(input: &Input, cohorts: Cohorts, stepped: Cohort, turn: u64) -> Self {
        let count = input.settings.whole(&COUNT);
        let shape = choose_shape(input, cohorts);
        if shape.is_some() && !cohorts.governed {
            return Self {
                shape,
                drawn: Cohort::contiguous(count, cohorts.draw, turn),
                cohorts: cohorts.draw,
            };
        }
        // A splat draws just the particles that were stepped, and so does the governor.
        let steps_all = stepped.count >= count;
        Self {
            shape,
            drawn: stepped,
            cohorts: if steps_all { 1 } else { cohorts.step },
        }
    }

    pub fn splats(&self) -> bool {
        self.shape.is_none()
    }

    /// `keep` shows the last picture again, rather than painting another.
    pub fn plan(&self, input: &Input, chunks: &[Chunk], keep: bool, plan: &mut Plan) {
        let settings = input.settings;
        let count = settings.whole(&COUNT);
        let mut draw_params = input
            .draw_params(input.pixels.x as f32 / input.size.x, settings.float(&SIZE))
            .exposed(count, 0.34, 7.0);
        // Each particle shines on one frame in so many, so it shines that much more.
        draw_params.exposure *= self.cohorts as f32;

        let paint = match self.shape {
            _ if keep => Paint::Keep,
            Some(shape) => Paint::Raster {
                trails: true,
                batches: self.batches(shape, chunks),
            },
            None => Paint::Splat {
                drawn: self.drawn.within(0..count),
            },
        };
        input.draw(plan, &draw_params, &parts(settings), paint);
        if let Some(picture) = &mut plan.picture
            && settings.is_on(&EIGHT_BIT)
        {
            picture.format = LightFormat::EightBit;
        }
    }

    /// One for each chunk that has particles to draw.
    fn batches(&self, shape: Shape, chunks: &[Chunk]) -> Vec<Batch> {
        let mut batches = Vec::new();
        for (slot, chunk) in (0..).zip(chunks) {
            let start = self.drawn.offset.saturating_sub(chunk.base);
            let members = self.drawn.within(chunk.range());
            if members > 0 {
                batches.push(Batch::new(shape, start..start + members).wired(Wiring::slot(slot)));
            }
        }
        batches
    }
}

/// `None` splats.
fn choose_shape(input: &Input, cohorts: Cohorts) -> Option<Shape> {
    let settings = input.settings;
    // A splat is one pixel of two inks, in half floats, and has no cohorts of its own.
    let can_splat =
        settings.is_chosen(&COLOUR, "heading") && !settings.is_on(&EIGHT_BIT) && cohorts.draw == 1;
    let is_dense =
        settings.whole(&COUNT) > input.device.most_rasterised() && settings.number(&SIZE) < 2.0;
    let should_splat = || {
        let step = kernel::step(settings);
        input.should_splat(is_dense, &step, &kernel::step_and_splat(settings))
    };
    match settings.chosen(&DRAWING) {
        "splat" if can_splat => None,
        "auto" if can_splat && should_splat() => None,
        "quads" => Some(Shape::Sprites),
        "splat" | "points" => Some(Shape::Points),
        "auto" if is_dense => Some(Shape::Points),
        _ if reference_points(settings) => Some(Shape::Points),
        _ => Some(Shape::Triangles),
    }
}

fn parts(settings: &Settings) -> Vec<&'static str> {
    let mut parts = settings.parts(&[(FIXED_DEPOSIT, "draw/bugs/fixed-deposit.wgsl")]);
    parts.push(kernel::DRAW);
    parts.extend(kernel::record_part(settings));
    if settings.is_chosen(&COLOUR, "cohort") {
        parts.extend(["flow/mark-cohort.wgsl", "draw/tint-rgb.wgsl"]);
    }
    match settings.chosen(&STAGE) {
        "faded" => parts.push("draw/stages/faded.wgsl"),
        "drawn" => parts.push("draw/stages/drawn.wgsl"),
        "texture" => parts.push("draw/stages/raw.wgsl"),
        _ => {}
    }
    parts
}
