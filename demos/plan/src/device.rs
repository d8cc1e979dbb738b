//! What a scene needs to know about the device that runs its plans.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::particle::Particle;

/// What draws. Below WebGPU, the kernels run on the CPU interpreter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Tier {
    WebGpu,
    WebGl2,
    Canvas2d,
}

impl Tier {
    /// The value of a lab's `data-tier`.
    pub fn name(self) -> &'static str {
        match self {
            Self::WebGpu => "webgpu",
            Self::WebGl2 => "webgl2",
            Self::Canvas2d => "canvas2d",
        }
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::WebGpu => "WebGPU",
            Self::WebGl2 => "CPU + WebGL2",
            Self::Canvas2d => "CPU + Canvas 2D",
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Device {
    pub name: String,
    pub tier: Tier,
    /// Whether a CPU is doing the GPU's work, and so needs few pixels.
    pub software: bool,
    /// The most particles that a lab should start with.
    pub comfortable_count: u32,
    /// The largest storage buffer that a shader can be given, in bytes.
    pub largest_binding: u64,
    pub largest_texture_side: u32,
}

impl Default for Device {
    /// A GPU with WebGPU's default limits.
    fn default() -> Self {
        Self {
            largest_binding: 128 << 20,
            largest_texture_side: 8192,
            ..Self::UNLIMITED
        }
    }
}

impl Device {
    /// For a lab that is still waiting to learn what it will run on.
    pub const UNLIMITED: Self = Self {
        name: String::new(),
        tier: Tier::WebGpu,
        software: false,
        comfortable_count: u32::MAX,
        largest_binding: u64::MAX,
        largest_texture_side: u32::MAX,
    };

    pub fn interpreter(tier: Tier, comfortable_count: u32) -> Self {
        Self {
            name: "the book's WGSL interpreter".to_owned(),
            tier,
            software: true,
            comfortable_count,
            largest_binding: 32 << 20,

            // Every WebGL2 implementation allows this.
            largest_texture_side: 2048,
        }
    }

    pub fn particles_a_binding(&self) -> u32 {
        u32::try_from(self.largest_binding / Particle::bytes(1)).unwrap_or(u32::MAX)
    }

    /// For a field that can be split into chunks. More would take the interpreter seconds a frame.
    pub fn most_particles(&self) -> u32 {
        if self.tier == Tier::WebGpu {
            u32::MAX
        } else {
            self.particles_a_binding()
        }
    }

    /// Above this count a field is dense enough that splatting gives the same picture, sooner.
    pub fn most_rasterised(&self) -> u32 {
        match (self.tier, self.software) {
            (Tier::WebGpu, false) => 200_000,
            (Tier::WebGpu, true) => 30_000,
            _ => 8_000,
        }
    }

    /// The most device pixels for a CSS pixel, on a canvas of this size.
    pub fn sharpest(&self, size: Vec2) -> f32 {
        match self.tier {
            // Every pixel is tone mapped by the interpreter.
            Tier::Canvas2d => (350_000.0 / size.element_product()).sqrt().min(1.0),
            _ => f32::INFINITY,
        }
    }
}
