//! Adds a picture to a scene's plan.

use glam::{UVec2, Vec2, Vec3};
use plan::picture::{
    Batch, DRAW_PARAMS, DrawParams, LightFormat, Paint, Picture, SPLAT_BYTES_A_PIXEL, SPLATS,
    STAMP_BYTES_A_PIXEL, STAMPS, Shape,
};
use plan::{BufferId, Dispatch, Particle, Plan, Wiring};
use text::Name;
use wgsl::Shader;

use crate::control::Control;
use crate::scene::Input;
use crate::settings::Settings;

pub const PALETTE: Control = Control::choice("palette", "Palette", &["dusk", "aurora", "ember"]);

/// Cool, middle and warm, as amounts of light.
fn palette(settings: &Settings) -> [[f32; 3]; 3] {
    match settings.chosen(&PALETTE) {
        "aurora" => [[0.30, 0.06, 1.00], [0.00, 0.55, 0.85], [0.35, 1.00, 0.18]],
        "ember" => [[0.75, 0.02, 0.22], [1.00, 0.17, 0.02], [1.00, 0.75, 0.16]],
        _ => [[0.00, 0.42, 1.00], [0.55, 0.10, 0.80], [1.00, 0.40, 0.03]],
    }
}

/// A ring of dots on the unit circle, for the part `mark` to move and scale: a marker or an
/// outline.
pub fn ring(plan: &mut Plan, mark: &str, dots: u32) -> Batch {
    let ring = BufferId::named("ring");
    let dot = |dot: u32| Particle {
        position: Vec2::from_angle(dot as f32 / dots as f32 * std::f32::consts::TAU),
        ..Particle::default()
    };
    plan.table(ring, &(0..dots).map(dot).collect::<Vec<_>>());
    Batch::new(Shape::Triangles, 0..dots)
        .wired(Wiring::of([("particles", ring)]))
        .decoration(&["lib/common.wgsl", mark])
}

impl Input<'_> {
    /// `scale` is the pixels in a unit of the world, and `radius` a particle's in those units.
    pub fn draw_params(&self, scale: f32, radius: f32) -> DrawParams {
        let [cool, middle, warm] = palette(self.settings).map(Vec3::from);
        DrawParams {
            pixels: self.pixels,
            scale,
            radius: radius * scale,
            cool,
            middle,
            warm,
            ..DrawParams::default()
        }
    }

    /// Where the pointer is in a world centred on the canvas, with y upwards.
    pub fn centred_pointer(&self, params: &DrawParams) -> Option<Vec2> {
        let from_centre = (self.pointer? / self.size - 0.5) * params.pixels.as_vec2();
        Some(from_centre * Vec2::new(1.0, -1.0) / params.scale)
    }

    /// Adds a picture that fills the canvas, unless the frame is unseen.
    pub fn draw(&self, plan: &mut Plan, params: &DrawParams, parts: &[&str], paint: Paint) {
        if !self.seen {
            if matches!(paint, Paint::Splat { .. }) && self.runs_splat_kernel() {
                // Every splat misses a picture with no pixels.
                plan.uniform(
                    DRAW_PARAMS,
                    &DrawParams {
                        pixels: UVec2::ZERO,
                        ..*params
                    },
                );
                plan.storage(SPLATS, SPLAT_BYTES_A_PIXEL);
            }
            return;
        }
        plan.uniform(DRAW_PARAMS, params);
        let area = u64::from(params.pixels.element_product());
        match paint {
            Paint::Splat { .. } => plan.storage(SPLATS, area * SPLAT_BYTES_A_PIXEL),
            Paint::Stamp { .. } => plan.storage(STAMPS, area * STAMP_BYTES_A_PIXEL),
            Paint::Keep | Paint::Raster { .. } => {}
        }
        plan.picture = Some(Picture {
            origin: UVec2::ZERO,
            pixels: params.pixels,
            parts: parts.iter().copied().map(Name::new).collect(),
            format: LightFormat::HalfFloat,
            paint,
            counts_fragments: false,
            bloom_passes: 0,
        });
    }

    /// Like [`Self::draw`], but a kernel adds the sprites, with no rasteriser. It needs WebGPU.
    /// Each batch is a whole buffer, and one with indirect counts is lines.
    pub fn stamp(&self, plan: &mut Plan, params: &DrawParams, parts: &[&str], batches: &[Batch]) {
        // About as many as a sprite is wide.
        let lanes_per_sprite = ((2.0 * params.radius) as u32)
            .next_power_of_two()
            .clamp(2, 8);
        plan.uniform(BufferId::named("lanes_per_sprite"), &lanes_per_sprite);
        for batch in batches {
            let shader = Shader::new("draw/stamp.wgsl", parts).with_parts(&batch.parts);
            let count = batch.particles.end;
            let wiring = batch.wiring.clone();
            let stamping = match batch.indirect {
                Some(counts) => Dispatch::new(shader.entry("stamp_lines"), count / 2, 64)
                    .wired(wiring.and("ends", counts)),
                None => Dispatch::new(shader, lanes_per_sprite * count, 256).wired(wiring),
            };
            plan.work.push(stamping.into());
        }
        let particles = batches.iter().filter(|batch| !batch.is_decoration);
        let drawn = particles.map(|batch| batch.particles.end).sum();
        self.draw(plan, params, parts, Paint::Stamp { drawn });
    }
}
