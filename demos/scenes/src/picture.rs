//! How a plan is drawn: particles add light to a texture, which is then developed onto the canvas.

use std::ops::Range;

use glam::{UVec2, Vec2, Vec3};
use serde::{Deserialize, Serialize};

use crate::control::Control;
use crate::layout::{Particle, gpu_struct};
use crate::plan::{BufferId, Dispatch, Plan, Wiring};
use crate::scene::Input;
use crate::settings::Settings;
use crate::shader::{File, Shader};
use crate::shaders;

pub const DRAW_PARAMS: BufferId = BufferId::named("film");
pub const SPLATS: BufferId = BufferId::named("splats");
const STAMPS: BufferId = BufferId::named("stamps");
/// Shows between panes.
pub const GUTTER_COLOUR: [u8; 4] = [41, 46, 61, 255];
/// Two 32-bit counters.
const SPLAT_BYTES_A_PIXEL: u64 = 8;
/// Three of them.
pub const STAMP_BYTES_A_PIXEL: u64 = 12;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Picture {
    /// Where it goes on the canvas, and its size, in pixels.
    pub origin: UVec2,
    pub pixels: UVec2,
    /// The files that stand in for the defaults in the drawing shaders.
    pub parts: Vec<&'static File>,
    pub format: LightFormat,
    pub paint: Paint,
    /// How many of the three bloom passes to run: reduce, blur across, blur down.
    pub bloom_passes: u32,
}

impl Picture {
    /// The size of what each bloom pass writes: a quarter each way.
    pub fn bloom_pixels(&self) -> UVec2 {
        (self.pixels + 3) / 4
    }
}

/// The precision of the light texture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum LightFormat {
    HalfFloat,
    /// Only rasterised styles can use this.
    EightBit,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Paint {
    /// Shows the light that is already there.
    Keep,
    /// Fades the last picture if there are `trails`, then rasterises the batches over it.
    Raster { trails: bool, batches: Vec<Batch> },
    /// A kernel has counted `drawn` particles into the splat buffer, or stamped their whole sprites.
    Splat { drawn: u32 },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Shape {
    Sprites,
    Triangles,
    Points,
    /// Each two particles are the ends of one.
    Lines,
    /// Instanced quads with the textures `sprite` and `ramp`. Other tiers draw sprites.
    Billboards,
}

impl Shape {
    /// Vertices for each particle.
    pub fn corners(self) -> u32 {
        match self {
            Self::Sprites | Self::Billboards => 6,
            Self::Triangles => 3,
            Self::Points | Self::Lines => 1,
        }
    }
}

/// Some particles of one buffer, drawn in one way.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Batch {
    pub shape: Shape,
    pub wiring: Wiring,
    pub particles: Range<u32>,
    /// A buffer with the four counts of a draw, to be used instead of that range.
    pub indirect: Option<BufferId>,
    /// Added to the picture's.
    pub parts: Vec<&'static File>,
}

impl Batch {
    pub fn new(shape: Shape, particles: Range<u32>) -> Self {
        Self {
            shape,
            wiring: Wiring::default(),
            particles,
            indirect: None,
            parts: Vec::new(),
        }
    }

    /// A ring of dots on the unit circle, for `mark` to move and scale: a marker or an outline.
    pub fn ring(plan: &mut Plan, mark: &'static File, dots: u32) -> Self {
        let ring = BufferId::named("ring");
        let dot = |dot: u32| Particle {
            position: Vec2::from_angle(dot as f32 / dots as f32 * std::f32::consts::TAU),
            ..Particle::default()
        };
        plan.table(ring, &(0..dots).map(dot).collect::<Vec<_>>());
        let parts = vec![&shaders::COMMON_PARTICLE, mark];
        Self {
            parts,
            ..Self::new(Shape::Triangles, 0..dots).wired(Wiring::of([("particles", ring)]))
        }
    }

    pub fn shader(&self, entry: &'static File, picture: &Picture) -> Shader {
        Shader::new(entry, &[&picture.parts[..], &self.parts].concat())
    }

    pub fn wired(self, wiring: Wiring) -> Self {
        Self { wiring, ..self }
    }
}

impl Paint {
    /// The first `count` particles, with no trails.
    pub fn plain(shape: Shape, count: u32) -> Self {
        Self::Raster {
            trails: false,
            batches: vec![Batch::new(shape, 0..count)],
        }
    }
}

gpu_struct! {
    pub struct DrawParams {
        pub pixels: UVec2,
        pub scale: f32,
        pub radius: f32,
        pub exposure: f32,
        pub _after_exposure: Vec3,
        pub cool: Vec3,
        pub _after_cool: f32,
        pub middle: Vec3,
        pub _after_middle: f32,
        pub warm: Vec3,
        pub _after_warm: f32,
    }
}

pub const PALETTE: Control = Control::choice("palette", "Palette", &["dusk", "aurora", "ember"]);

impl DrawParams {
    /// `scale` is the pixels in a unit of the world, and `radius` a particle's in those units.
    pub fn new(input: &Input, scale: f32, radius: f32) -> Self {
        let [cool, middle, warm] = palette(input.settings).map(Vec3::from);
        Self {
            pixels: input.pixels,
            scale,
            radius: radius * scale,
            cool,
            middle,
            warm,
            ..Self::default()
        }
    }

    /// Exposure follows density: `drawn` particles give an even field a light of `mean`,
    /// unless they are so few that a lone one would pass `peak`.
    pub fn exposed(self, drawn: u32, mean: f32, peak: f32) -> Self {
        let even = mean * self.pixels.as_vec2().element_product() / drawn.max(1) as f32;
        let spot_area = std::f32::consts::FRAC_PI_2 * self.radius.max(1.0).powi(2);
        Self {
            exposure: even.min(peak * spot_area),
            ..self
        }
    }

    /// Where the pointer is in a world centred on the canvas, with y upwards.
    pub fn centred_pointer(&self, input: &Input) -> Option<Vec2> {
        let from_centre = (input.pointer? / input.size - 0.5) * self.pixels.as_vec2();
        Some(from_centre * Vec2::new(1.0, -1.0) / self.scale)
    }
}

/// Cool, middle and warm, as amounts of light.
fn palette(settings: &Settings) -> [[f32; 3]; 3] {
    match settings.chosen(&PALETTE) {
        "aurora" => [[0.30, 0.06, 1.00], [0.00, 0.55, 0.85], [0.35, 1.00, 0.18]],
        "ember" => [[0.75, 0.02, 0.22], [1.00, 0.17, 0.02], [1.00, 0.75, 0.16]],
        _ => [[0.00, 0.42, 1.00], [0.55, 0.10, 0.80], [1.00, 0.40, 0.03]],
    }
}

impl Plan {
    /// Like [`Self::draw`], but a kernel adds the sprites, with no rasteriser. It needs WebGPU.
    /// Each batch is a whole buffer, and one with indirect counts is lines.
    pub fn stamp(
        &mut self,
        input: &Input,
        draw_params: &DrawParams,
        mut parts: Vec<&'static File>,
        batches: &[Batch],
    ) {
        // About as many as a sprite is wide.
        let stampers = ((2.0 * draw_params.radius) as u32)
            .next_power_of_two()
            .clamp(2, 8);
        self.uniform(BufferId::named("stampers"), &stampers);
        for batch in batches {
            let shader = |entry| Shader::new(entry, &[&parts[..], &batch.parts].concat());
            let stamping = match batch.indirect {
                Some(counts) => Dispatch::new(
                    shader(&shaders::DRAW_STAMP_LINES),
                    batch.particles.end / 2,
                    64,
                )
                .wired(batch.wiring.clone().and("ends", counts)),
                None => Dispatch::new(
                    shader(&shaders::DRAW_STAMP),
                    stampers * batch.particles.end,
                    256,
                )
                .wired(batch.wiring.clone()),
            };
            self.work.push(stamping.into());
        }
        parts.push(&shaders::DRAW_TAKE_STAMPS);
        let drawn = batches
            .iter()
            .filter(|batch| batch.parts.is_empty())
            .map(|batch| batch.particles.end)
            .sum();
        self.draw(input, draw_params, parts, Paint::Splat { drawn });
    }

    pub fn stamps(&self) -> bool {
        self.buffers.iter().any(|buffer| buffer.id == STAMPS)
    }

    /// Adds a picture that fills the canvas, unless the frame is unseen.
    pub fn draw(
        &mut self,
        input: &Input,
        draw_params: &DrawParams,
        parts: Vec<&'static File>,
        paint: Paint,
    ) {
        if !input.seen {
            if matches!(paint, Paint::Splat { .. }) && input.runs_splat_kernel() {
                // Every splat misses a picture with no pixels.
                self.uniform(
                    DRAW_PARAMS,
                    &DrawParams {
                        pixels: UVec2::ZERO,
                        ..*draw_params
                    },
                );
                self.storage(SPLATS, SPLAT_BYTES_A_PIXEL);
            }
            return;
        }
        self.uniform(DRAW_PARAMS, draw_params);
        let area = u64::from(draw_params.pixels.element_product());
        if parts.contains(&&shaders::DRAW_TAKE_STAMPS) {
            self.storage(STAMPS, area * STAMP_BYTES_A_PIXEL);
        } else if matches!(paint, Paint::Splat { .. }) {
            self.storage(SPLATS, area * SPLAT_BYTES_A_PIXEL);
        }
        self.picture = Some(Picture {
            origin: UVec2::ZERO,
            pixels: draw_params.pixels,
            parts,
            format: LightFormat::HalfFloat,
            bloom_passes: 0,
            paint,
        });
    }
}
