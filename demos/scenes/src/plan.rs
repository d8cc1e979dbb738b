//! A frame as plain data.

use bytemuck::Pod;
use glam::UVec2;
use serde::{Deserialize, Serialize};

use crate::grid::Grid;
use crate::inspector::Population;
use crate::picture::Picture;
use crate::shader::Shader;
use crate::wire::{Name, read_name};

/// Everything to do before the canvas is next shown.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Frame {
    /// The size that the canvas must have.
    pub pixels: UVec2,
    pub plans: Vec<Plan>,
}

/// One step of one field. An executor works through the fields in order, as one submission.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Plan {
    /// Panes are separate worlds on one canvas, each with its own buffers and trails.
    pub pane: u32,
    /// Every buffer that must exist. A resized one keeps its contents, and one left out is freed.
    pub buffers: Vec<Buffer>,
    pub uploads: Vec<Upload>,
    /// Textures to create. They are kept from then on.
    pub textures: Vec<Texture>,
    pub work: Vec<Op>,
    pub picture: Option<Picture>,
    /// Work for readouts and diagrams, which sees the finished picture.
    pub inspection: Vec<Op>,
    pub probes: Vec<Probe>,
    /// The particles held in memory, parked ones included.
    pub resident: u32,
    /// For the inspector. An executor has no use for it.
    #[serde(skip)]
    pub population: Population,
}

/// A buffer goes by the name of its WGSL variable. Slots tell apart buffers that take turns under one name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct BufferId {
    #[serde(deserialize_with = "read_name")]
    pub name: Name,
    pub slot: u32,
}

impl BufferId {
    pub const fn named(name: &'static str) -> Self {
        Self { name, slot: 0 }
    }

    pub const fn in_slot(self, slot: u32) -> Self {
        Self { slot, ..self }
    }

    pub const fn bytes(self, offset: u64, size: u64) -> Span {
        Span {
            buffer: self,
            offset,
            size,
        }
    }
}

pub const PARTICLES: BufferId = BufferId::named("particles");

/// Which buffer each of a shader's bindings gets. By default, the one of its own name in slot 0.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Wiring {
    /// Tried before slot 0.
    slot: u32,
    /// Pairs of a binding, in slot 0, and the buffer that it gets instead.
    rewired: Vec<(BufferId, BufferId)>,
}

impl Wiring {
    pub fn slot(slot: u32) -> Self {
        Self {
            slot,
            rewired: Vec::new(),
        }
    }

    pub fn of<const N: usize>(bindings: [(&'static str, BufferId); N]) -> Self {
        Self {
            slot: 0,
            rewired: bindings
                .map(|(name, buffer)| (BufferId::named(name), buffer))
                .to_vec(),
        }
    }

    pub fn and(mut self, binding: &'static str, buffer: BufferId) -> Self {
        self.rewired.push((BufferId::named(binding), buffer));
        self
    }

    /// Which chunk of a field it is for.
    pub fn chunk(&self) -> u32 {
        self.slot
    }

    pub fn buffer(&self, binding: &'static str, exists: impl Fn(BufferId) -> bool) -> BufferId {
        let own = BufferId::named(binding);
        let rewired = self
            .rewired
            .iter()
            .find(|(from, _)| *from == own)
            .map(|&(_, to)| to);
        rewired
            .or(Some(own.in_slot(self.slot)).filter(|&id| exists(id)))
            .unwrap_or(own)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Buffer {
    pub id: BufferId,
    pub size: u64,
    pub usage: Usage,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Usage {
    Uniform,
    /// Storage that only uploads change.
    Table,
    Storage,
}

/// Red, green, blue and alpha bytes, row by row. Only WebGPU has textures.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Texture {
    pub id: BufferId,
    pub size: UVec2,
    pub bytes: Vec<u8>,
}

/// Bytes for the start of a buffer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Upload {
    pub buffer: BufferId,
    pub bytes: Vec<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Span {
    pub buffer: BufferId,
    pub offset: u64,
    pub size: u64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Op {
    Clear(BufferId),
    /// To the start of `to`.
    Copy {
        from: Span,
        to: BufferId,
    },
    /// Fills a buffer with the mean light in each row of the picture.
    MeasureLight(BufferId),
    Dispatch(Dispatch),
}

impl Op {
    pub fn dispatch(&self) -> Option<&Dispatch> {
        match self {
            Self::Dispatch(dispatch) => Some(dispatch),
            _ => None,
        }
    }

    pub fn dispatch_mut(&mut self) -> Option<&mut Dispatch> {
        match self {
            Self::Dispatch(dispatch) => Some(dispatch),
            _ => None,
        }
    }
}

/// A run of a shader's `main`. A shader that declares `override WORKGROUP_SIZE` gets `grid.lanes`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Dispatch {
    pub shader: Shader,
    pub grid: Grid,
    /// A buffer that starts with the three workgroup counts, to be used instead of the grid's.
    pub indirect: Option<BufferId>,
    pub wiring: Wiring,
    /// How many particles it should step. The readout counts only the dispatches that have this.
    pub stepping: Option<u32>,
}

impl Dispatch {
    /// Steps `particles`, one to an invocation.
    pub fn stepping(shader: Shader, particles: u32, lanes: u32) -> Self {
        Self {
            stepping: Some(particles),
            ..Self::new(shader, particles, lanes)
        }
    }

    /// Seeds, measures or does other work that the readout leaves out.
    pub fn new(shader: Shader, items: u32, lanes: u32) -> Self {
        Self {
            shader,
            grid: Grid::covering(items, lanes),
            indirect: None,
            wiring: Wiring::default(),
            stepping: None,
        }
    }

    /// Takes its workgroup counts from a buffer, which a kernel has filled.
    pub fn indirect(self, counts: BufferId) -> Self {
        Self {
            indirect: Some(counts),
            ..self
        }
    }

    pub fn wired(self, wiring: Wiring) -> Self {
        Self { wiring, ..self }
    }
}

impl From<Dispatch> for Op {
    fn from(dispatch: Dispatch) -> Self {
        Self::Dispatch(dispatch)
    }
}

/// A request to read bytes back. A busy executor may drop it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Probe {
    #[serde(deserialize_with = "read_name")]
    pub name: Name,
    pub spans: Vec<Span>,
    /// A number that the scene wants back with the bytes.
    pub tag: u32,
    /// Set by the lab, so that samples from before a change of settings can be ignored.
    pub epoch: u32,
}

/// A probe's spans, one after another.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Sample {
    pub pane: u32,
    pub probe: Probe,
    pub bytes: Vec<u8>,
}

impl Sample {
    pub fn values<T: Pod>(&self) -> Vec<T> {
        bytemuck::pod_collect_to_vec(&self.bytes)
    }

    /// The mean of the bytes read as floats.
    pub fn mean(&self) -> f64 {
        self.values::<f32>().into_iter().map(f64::from).sum::<f64>() / (self.bytes.len() / 4) as f64
    }
}

impl Plan {
    pub fn storage(&mut self, id: BufferId, size: u64) {
        self.buffers.push(Buffer {
            id,
            size,
            usage: Usage::Storage,
        });
    }

    /// Declares a uniform buffer and its contents. The lab drops the upload if nothing has changed.
    pub fn uniform<T: Pod>(&mut self, id: BufferId, value: &T) {
        self.buffers.push(Buffer {
            id,
            size: size_of::<T>() as u64,
            usage: Usage::Uniform,
        });
        self.uploads.push(Upload {
            buffer: id,
            bytes: bytemuck::bytes_of(value).to_vec(),
        });
    }

    /// Declares a storage buffer that holds exactly these values.
    pub fn filled<T: Pod>(&mut self, id: BufferId, values: &[T]) {
        self.storage(id, size_of_val(values) as u64);
        self.uploads.push(Upload {
            buffer: id,
            bytes: bytemuck::cast_slice(values).to_vec(),
        });
    }

    /// The same for a small table that shaders only read. Like a uniform, it is uploaded only when it changes.
    pub fn table<T: Pod>(&mut self, id: BufferId, values: &[T]) {
        self.filled(id, values);
        self.buffers
            .last_mut()
            .into_iter()
            .for_each(|buffer| buffer.usage = Usage::Table);
    }

    pub fn probe(&mut self, name: &'static str, tag: u32, spans: impl Into<Vec<Span>>) {
        self.probes.push(Probe {
            name,
            spans: spans.into(),
            tag,
            epoch: 0,
        });
    }

    pub fn dispatches(&self) -> impl Iterator<Item = &Dispatch> {
        self.work
            .iter()
            .chain(&self.inspection)
            .filter_map(Op::dispatch)
    }

    /// What this plan uploads to a buffer, if anything.
    pub fn uploaded<T: Pod>(&self, id: BufferId) -> Option<T> {
        let upload = self.uploads.iter().find(|upload| upload.buffer == id)?;
        Some(bytemuck::pod_read_unaligned(&upload.bytes))
    }
}

/// Room for `count` particles with at most 1/32 to spare, so that a dragged slider seldom reallocates.
pub fn with_headroom(count: u32) -> u32 {
    count.next_multiple_of((count.next_power_of_two() / 64).max(1))
}
