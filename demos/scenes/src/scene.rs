//! What a demo implements, and what it is told each frame.

use glam::{UVec2, Vec2};

use crate::board::Board;
use crate::demo::Figure;
use crate::diagram::Diagram;
use crate::layout::Particle;
use crate::number::grouped;
use crate::plan::{Plan, Sample};
use crate::settings::Settings;

/// The running state of a demo.
pub trait Scene {
    /// The work for `input.elapsed` seconds. Most scenes give one plan.
    fn plan(&mut self, input: &Input, board: &mut Board) -> Vec<Plan>;

    /// Takes the bytes that one of this scene's probes asked for, some frames later.
    fn observe(&mut self, sample: &Sample, board: &mut Board);

    /// The most device pixels to use for a CSS pixel.
    fn sharpest(&self, _settings: &Settings) -> f32 {
        f32::INFINITY
    }
}

#[derive(Clone, Copy)]
pub struct Input<'a> {
    pub settings: &'a Settings,
    pub device: &'a Device,
    /// Wall-clock seconds, already capped. 0 redraws a paused lab.
    pub elapsed: f64,
    /// The canvas in CSS pixels, and in the pixels that it is drawn with.
    pub size: Vec2,
    pub pixels: UVec2,
    /// In CSS pixels.
    pub pointer: Option<Vec2>,
    /// Whether the settings differ from the last frame's.
    pub changed: bool,
    /// False during a head start, when frames are stepped and not drawn.
    pub seen: bool,
    /// The readouts and diagrams on show. Nothing is measured for the others.
    pub instruments: &'a [&'static str],
    /// True a few times a second, when the instruments are due for fresh data.
    pub sampling: bool,
}

impl Input<'_> {
    pub fn shows(&self, instruments: &[&str]) -> bool {
        self.seen && instruments.iter().any(|name| self.instruments.contains(name))
    }

    pub fn samples(&self, instruments: &[&str]) -> bool {
        self.sampling && self.shows(instruments)
    }
}

/// What a scene needs to know about the device that runs its plans.
#[derive(Clone, Debug, PartialEq)]
pub struct Device {
    pub name: String,
    /// A GPU imitated on the CPU, which needs small counts and few pixels.
    pub software: bool,
    /// The largest storage buffer that a shader can be given, in bytes.
    pub largest_binding: u64,
    pub largest_texture_side: u32,
}

impl Default for Device {
    /// A device with WebGPU's default limits.
    fn default() -> Self {
        Self { name: String::new(), software: false, largest_binding: 128 << 20, largest_texture_side: 8192 }
    }
}

impl Device {
    /// For a lab that is still waiting to learn what it will run on.
    pub const UNLIMITED: Self = Self {
        name: String::new(),
        software: false,
        largest_binding: u64::MAX,
        largest_texture_side: u32::MAX,
    };

    pub const FIGURE: Figure = Figure { name: "device", label: "What this device granted", height: 110 };

    pub fn particles_a_binding(&self) -> u32 {
        u32::try_from(self.largest_binding / Particle::bytes(1)).unwrap_or(u32::MAX)
    }

    /// Above this count a field is dense enough that splatting gives the same picture, sooner.
    pub fn most_rasterised(&self) -> u32 {
        if self.software { 30_000 } else { 200_000 }
    }

    pub fn diagram(&self) -> Diagram {
        Diagram::Facts(vec![
            ("Adapter", if self.name.is_empty() { "not disclosed".into() } else { self.name.clone() }),
            ("Runs on", if self.software { "the CPU, imitating a GPU" } else { "a GPU" }.into()),
            ("Largest binding", format!("{} MiB", grouped(self.largest_binding >> 20))),
            ("Particles in it", grouped(self.particles_a_binding().into())),
            ("Widest texture", format!("{} px", grouped(self.largest_texture_side.into()))),
        ])
    }
}
