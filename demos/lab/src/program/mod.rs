//! A whole lab that was written as one WGSL file, once the `compiler` crate has read it.
//!
//! It is plain data, so a page can download it. [`Program::demo`] makes it a demo like any other.

mod camera;
mod plot;
mod population;
mod scene;
mod show;
mod steps;
mod storage;
mod uniforms;
mod variables;

use std::sync::Arc;

use plan::Device;
use serde::{Deserialize, Serialize};
use text::Name;
use wgsl::layout::Scalar;
use wgsl::{File, Library, Module, TexelFormat};

use crate::control::Control;
use crate::demo::Demo;
use crate::formula::Formula;
use crate::lab::Lab;
use crate::standard::{HEAD_START, SEED};
pub use plot::{BUFFERS, WORDS_READ};
pub use show::MARKS;
pub use variables::{Count, HEIGHT, WIDTH};

/// What a particle costs if a kernel has a loop, which may well be over all the other particles.
const WEIGHT_WITH_LOOPS: u32 = 50;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Program {
    pub title: String,
    /// As it was written.
    pub file: File,
    pub sliders: Vec<Slider>,
    pub uniforms: Vec<Uniform>,
    pub storage: Vec<Storage>,
    pub kernels: Vec<Kernel>,
    pub start: Vec<Step>,
    pub frame: Vec<Step>,
    pub show: Option<Show>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Slider {
    pub name: Name,
    pub label: Name,
    pub unit: Name,
    pub range: [f64; 2],
    pub step: f64,
    pub start: f64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Uniform {
    pub name: Name,
    pub words: usize,
    pub members: Vec<Member>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Member {
    /// In words.
    pub offset: usize,
    pub scalar: Scalar,
    pub value: Value,
}

/// What fills a member of a uniform.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Value {
    /// A control, the width or the height.
    Variable(Name),
    Time,
    TimeStep,
    Frame,
    Seed,
    Round,
    Pointer,
    Pressed,
    Camera,
}

/// A buffer or a texture that the kernels keep their work in.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Storage {
    pub name: Name,
    pub kind: StorageKind,
    /// The length of a buffer's last array if its type leaves that open, or a texture's two sides.
    pub size: Count,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum StorageKind {
    /// It takes `fixed_bytes`, and `stride` more for each element that its size asks for.
    Buffer {
        fixed_bytes: u64,
        stride: u64,
        /// The size of its type. WebGPU binds nothing smaller, and padding can make it the larger.
        least_bytes: u64,
        /// The type of each of its first words, or `None` for padding.
        scalars: Vec<Option<Scalar>>,
    },
    Texture(TexelFormat),
}

/// One entry point, with only the code that it needs.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Kernel {
    pub entry: Name,
    pub workgroup_size: [u32; 3],
    pub has_loops: bool,
    /// Their loops have guards, and a CPU is allowed fewer rounds than a GPU.
    pub on_gpu: File,
    pub in_software: File,
}

/// Kernels and storage go by their positions in the program's lists.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Step {
    Run { kernel: usize, launch: Launch },
    Clear(usize),
    Swap { pair: [usize; 2], line: u32 },
    Repeat { rounds: Count, steps: Vec<Step> },
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Launch {
    /// At least this many invocations along each axis.
    Over(Count),
    Workgroups(Count),
    /// The workgroups are the first three words of a buffer.
    Indirect {
        storage: usize,
        line: u32,
    },
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Show {
    pub subject: Subject,
    /// The share of its light that the picture keeps after 1/60 s.
    pub trails: Option<Formula>,
    /// How much of its bloom is added to it.
    pub glow: Option<Formula>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Subject {
    Image {
        storage: usize,
    },
    /// That kernel writes each one's place, size and colour to [`MARKS`].
    Particles {
        kernel: usize,
        count: Count,
    },
}

impl Program {
    pub fn first_texture(&self) -> Option<&Storage> {
        let is_texture = |storage: &&Storage| matches!(storage.kind, StorageKind::Texture(_));
        self.storage.iter().find(is_texture)
    }

    /// How many particles it shows, if that is what it shows.
    pub fn shown_count(&self) -> Option<&Count> {
        match &self.show.as_ref()?.subject {
            Subject::Particles { count, .. } => Some(count),
            Subject::Image { .. } => None,
        }
    }

    /// Those that its header declares.
    pub fn controls(&self) -> Vec<Control> {
        self.sliders.iter().map(Slider::control).collect()
    }

    pub fn demo(self: &Arc<Self>) -> Demo {
        let mut controls = self.controls();
        let mut members = self.uniforms.iter().flat_map(|uniform| &uniform.members);
        if members.any(|member| member.value == Value::Seed) {
            controls.push(SEED);
        }
        controls.push(HEAD_START);
        let has_loops = self.kernels.iter().any(|kernel| kernel.has_loops);
        let program = self.clone();
        Demo {
            name: self.file.path,
            summary: self.title.clone(),
            controls,
            presets: &[],
            readouts: &[],
            diagrams: &[BUFFERS],
            panes: &[],
            // Only the scene can tell what a count needs, and it refuses one that needs too much.
            capacity: |_| u32::MAX,
            weight: if has_loops { WEIGHT_WITH_LOOPS } else { 1 },
            opens: self.file.path,
            scene: Box::new(move || Box::new(scene::Running::new(program.clone()))),
        }
    }

    /// The book's shaders, which draw its picture, and its own.
    pub fn library(&self, book: &Library) -> Arc<Library> {
        let kernels = self
            .kernels
            .iter()
            .flat_map(|kernel| [&kernel.on_gpu, &kernel.in_software]);
        Arc::new(book.with([&self.file].into_iter().chain(kernels).cloned()))
    }

    /// Each kernel's entry point and code, as this device would be given them.
    pub fn modules(&self, device: &Device) -> Vec<(Name, Arc<Module>)> {
        let library = self.library(&Library::default());
        let link = |kernel: &Kernel| (kernel.entry, library.module(&kernel.shader(device)));
        self.kernels.iter().map(link).collect()
    }

    /// A lab that runs it, with every control at its start.
    pub fn open(self: &Arc<Self>, book: &Library, device: Device) -> Lab {
        let demo = Arc::new(self.demo());
        Lab::new(demo.clone(), demo.settings(), self.library(book), device)
    }
}

impl Slider {
    fn control(&self) -> Control {
        // There is no telling how soon a change will show, so a paused lab runs on for a second.
        Control::number(&self.name, &self.label, self.range, self.step, self.start)
            .in_units(&self.unit)
            .showing_after(1.0)
    }
}
