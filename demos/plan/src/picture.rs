//! How a plan is drawn: particles add light to a texture, which is then tone mapped onto the
//! canvas.

use std::ops::Range;

use glam::{UVec2, Vec3};
use serde::{Deserialize, Serialize};
use text::Name;
use wgsl::Shader;

use crate::gpu_struct;
use crate::resource::{BufferId, Wiring};

pub const DRAW_PARAMS: BufferId = BufferId::named("draw");
pub const SPLATS: BufferId = BufferId::named("splats");
pub const STAMPS: BufferId = BufferId::named("stamps");
/// Shows between panes.
pub const GUTTER_COLOUR: [u8; 4] = [41, 46, 61, 255];
/// Two 32-bit counters.
pub const SPLAT_BYTES_A_PIXEL: u64 = 8;
/// Three of them.
pub const STAMP_BYTES_A_PIXEL: u64 = 12;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Picture {
    /// Where it goes on the canvas, and its size, in pixels.
    pub origin: UVec2,
    pub pixels: UVec2,
    /// The files that stand in for the defaults in the drawing shaders.
    pub parts: Vec<Name>,
    pub format: LightFormat,
    pub paint: Paint,
    /// The light is a count of fragments, which a painter with no fragment shader must imitate.
    pub counts_fragments: bool,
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
    /// A kernel has counted `drawn` particles into the splat buffer.
    Splat { drawn: u32 },
    /// A kernel has added their whole sprites to the stamp buffer.
    Stamp { drawn: u32 },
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
    pub parts: Vec<Name>,
    /// It is a marker, a line or a ghost, which the readout does not count as drawn.
    pub is_decoration: bool,
}

impl Batch {
    pub fn new(shape: Shape, particles: Range<u32>) -> Self {
        Self {
            shape,
            wiring: Wiring::default(),
            particles,
            indirect: None,
            parts: Vec::new(),
            is_decoration: false,
        }
    }

    /// Draws something other than the particles, with these parts.
    pub fn decoration(self, parts: &[&str]) -> Self {
        Self {
            parts: parts.iter().copied().map(Name::new).collect(),
            is_decoration: true,
            ..self
        }
    }

    pub fn shader(&self, pass: Shader, picture: &Picture) -> Shader {
        pass.with_parts(&picture.parts).with_parts(&self.parts)
    }

    pub fn wired(self, wiring: Wiring) -> Self {
        Self { wiring, ..self }
    }
}

impl Paint {
    /// These batches, with no trails.
    pub fn raster(batches: Vec<Batch>) -> Self {
        Self::Raster {
            trails: false,
            batches,
        }
    }

    /// The first `count` particles, with no trails.
    pub fn plain(shape: Shape, count: u32) -> Self {
        Self::raster(vec![Batch::new(shape, 0..count)])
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

impl DrawParams {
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
}
