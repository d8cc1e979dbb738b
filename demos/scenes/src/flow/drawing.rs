//! Chooses how a flow field is drawn, and how much of its trails each frame replaces.

use glam::UVec2;
use lab::clock;
use lab::scene::Input;
use lab::settings::Settings;
use lab::standard::COUNT;
use plan::picture::{Batch, LightFormat, Paint, Shape};
use plan::{Cohort, Plan, Wiring};
use wgsl::Shader;

use super::chunks::Chunk;
use super::cohorts::Sharing;
use super::controls::*;

/// Above this the reference design draws points, at pixel ratio 1.
const MOST_REFERENCE_TRIANGLES: u32 = 450_000;

fn reference_points(settings: &Settings) -> bool {
    settings.chosen(&DRAWING) == "reference" && settings.whole(&COUNT) > MOST_REFERENCE_TRIANGLES
}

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
    pub fn new(input: &Input, sharing: Sharing, stepped: Cohort, turn: u64) -> Self {
        let settings = input.settings;
        let count = settings.whole(&COUNT);
        // A splat is one pixel of two inks, in half floats, and covers just the particles that were stepped.
        let can_splat = settings.chosen(&COLOUR) == "heading"
            && !settings.is_on(&EIGHT_BIT)
            && sharing.draw == 1;
        let dense = count > input.device.most_rasterised() && settings.number(&SIZE) < 2.0;
        let step = Shader::new("flow/step.wgsl", &[]);
        let twin = step.clone().entry("step_and_splat");
        let shape = match settings.chosen(&DRAWING) {
            "splat" if can_splat => None,
            "auto" if can_splat && input.should_splat(dense, &step, &twin) => None,
            "quads" => Some(Shape::Sprites),
            "splat" | "points" => Some(Shape::Points),
            "auto" if dense => Some(Shape::Points),
            _ if reference_points(settings) => Some(Shape::Points),
            _ => Some(Shape::Triangles),
        };
        match shape {
            Some(_) if !sharing.governed => Self {
                shape,
                drawn: Cohort::contiguous(count, sharing.draw, turn),
                cohorts: sharing.draw,
            },
            _ => Self {
                shape,
                drawn: stepped,
                cohorts: if stepped.count < count {
                    sharing.step
                } else {
                    1
                },
            },
        }
    }

    pub fn splats(&self) -> bool {
        self.shape.is_none()
    }

    pub fn plan(&self, input: &Input, chunks: &[Chunk], keep: bool, plan: &mut Plan) {
        let settings = input.settings;
        let count = settings.whole(&COUNT);
        let mut draw_params = input
            .draw_params(input.pixels.x as f32 / input.size.x, settings.float(&SIZE))
            .exposed(count, 0.34, 7.0);
        // Each particle shines on one frame in so many, so it shines that much more.
        draw_params.exposure *= self.cohorts as f32;

        let batch = |shape, slot, chunk: &Chunk| {
            let start = self.drawn.offset.saturating_sub(chunk.base);
            let members = self.drawn.within(chunk.range());
            (members > 0)
                .then(|| Batch::new(shape, start..start + members).wired(Wiring::slot(slot)))
        };
        let paint = match self.shape {
            _ if keep => Paint::Keep,
            Some(shape) => Paint::Raster {
                trails: true,
                batches: (0..)
                    .zip(chunks)
                    .filter_map(|(slot, chunk)| batch(shape, slot, chunk))
                    .collect(),
            },
            None => Paint::Splat {
                drawn: self.drawn.within(0..count),
            },
        };
        input.draw(plan, &draw_params, &parts(settings), paint);
        if let Some(picture) = plan.picture.as_mut().filter(|_| settings.is_on(&EIGHT_BIT)) {
            picture.format = LightFormat::EightBit;
        }
    }
}

pub fn record_part(settings: &Settings) -> Option<&'static str> {
    (settings.chosen(&RECORD) == "32").then_some("flow/padded.wgsl")
}

fn parts(settings: &Settings) -> Vec<&'static str> {
    let mut parts = settings.parts(&[(FIXED_DEPOSIT, "draw/bugs/fixed-deposit.wgsl")]);
    parts.push("flow/draw.wgsl");
    parts.extend(record_part(settings));
    if settings.chosen(&COLOUR) == "cohort" {
        parts.extend(["flow/mark-cohort.wgsl", "draw/tint-rgb.wgsl"]);
    }
    parts.extend(match settings.chosen(&STAGE) {
        "faded" => Some("draw/stages/faded.wgsl"),
        "drawn" => Some("draw/stages/drawn.wgsl"),
        "texture" => Some("draw/stages/raw.wgsl"),
        _ => None,
    });
    parts
}

/// What the trail textures hold.
#[derive(Default)]
pub struct Trails {
    painted: Option<(UVec2, Settings)>,
    alpha: f32,
}

pub struct Alpha {
    pub value: f32,
    /// The textures are already right, and only need showing.
    pub keeps_picture: bool,
}

impl Trails {
    pub fn alpha(&mut self, input: &Input) -> Alpha {
        let settings = input.settings;
        let painted = self
            .painted
            .as_mut()
            .filter(|(pixels, _)| *pixels == input.pixels);
        let mut keeps_picture = false;
        self.alpha = match painted {
            // With no history to blend with, this frame is the whole picture.
            None => 1.0,
            Some((_, before)) if input.elapsed == 0.0 => {
                // A paused reader can look at each stage of one frame.
                before.set_nearest(&STAGE, settings.number(&STAGE));
                keeps_picture = before == settings;
                if keeps_picture { self.alpha } else { 1.0 }
            }
            Some(_) if settings.is_on(&FADE_PER_FRAME) => settings.float(&FADE),
            Some(_) => clock::trail_alpha(settings.number(&FADE), input.elapsed) as f32,
        };
        // A frame that is not drawn breaks every trail.
        self.painted = input.seen.then(|| (input.pixels, settings.clone()));
        Alpha {
            value: self.alpha,
            keeps_picture,
        }
    }
}
