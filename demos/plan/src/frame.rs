//! A frame, and the plans that it is made of.

use std::sync::Arc;

use bytemuck::Pod;
use glam::UVec2;
use serde::{Deserialize, Serialize};
use text::Name;
use wgsl::Library;
use wgsl::layout::Record;

use crate::picture::{Batch, Paint, Picture};
use crate::population::Population;
use crate::probe::Probe;
use crate::resource::{Buffer, BufferId, Span, Texture, Upload, Usage, Wiring};
use crate::work::{Dispatch, Op};

/// Everything to do before the canvas is next shown.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Frame {
    /// The size that the canvas must have.
    pub pixels: UVec2,
    pub plans: Vec<Plan>,
    /// Where the plans' shaders are found. It seldom changes, so a worker is sent it separately.
    #[serde(skip)]
    pub library: Arc<Library>,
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
    /// Asks how long the whole frame took. Its sample is a `Timing`, or empty if there is no clock.
    pub timer: Option<Probe>,
    /// The particles held in memory, parked ones included.
    pub resident: u32,
    /// For the inspector. An executor has no use for it.
    #[serde(skip)]
    pub population: Population,
    /// For the inspector too: what each name stands for at the end, where the plan has swapped
    /// some.
    #[serde(skip)]
    pub names: Wiring,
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
        self.uniform_bytes(id, bytemuck::bytes_of(value).to_vec());
    }

    pub fn uniform_bytes(&mut self, id: BufferId, bytes: Vec<u8>) {
        self.buffers.push(Buffer {
            id,
            size: bytes.len() as u64,
            usage: Usage::Uniform,
        });
        self.uploads.push(Upload { buffer: id, bytes });
    }

    /// Declares a storage buffer that holds exactly these values.
    pub fn filled<T: Pod>(&mut self, id: BufferId, values: &[T]) {
        self.storage(id, size_of_val(values) as u64);
        self.uploads.push(Upload {
            buffer: id,
            bytes: bytemuck::cast_slice(values).to_vec(),
        });
    }

    /// The same for a small table that shaders only read. Like a uniform, it is uploaded only when
    /// it changes.
    pub fn table<T: Pod>(&mut self, id: BufferId, values: &[T]) {
        self.filled(id, values);
        if let Some(buffer) = self.buffers.last_mut() {
            buffer.usage = Usage::Table;
        }
    }

    /// Adds to the work.
    pub fn push(&mut self, op: impl Into<Op>) {
        self.work.push(op.into());
    }

    /// Adds to the work for readouts and diagrams.
    pub fn inspect(&mut self, op: impl Into<Op>) {
        self.inspection.push(op.into());
    }

    /// What its picture rasterises, if that is how it is painted.
    pub fn batches_mut(&mut self) -> Option<&mut Vec<Batch>> {
        match &mut self.picture.as_mut()?.paint {
            Paint::Raster { batches, .. } => Some(batches),
            _ => None,
        }
    }

    pub fn declares(&self, id: BufferId) -> bool {
        self.buffers.iter().any(|buffer| buffer.id == id)
    }

    pub fn probe(&mut self, name: &str, tag: u32, spans: impl Into<Vec<Span>>) {
        self.probes.push(Probe {
            name: Name::new(name),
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

    /// What the words of one of its buffers mean, as its shaders declare them.
    pub fn record(&self, id: BufferId, library: &Library) -> Record {
        let buffer = self.buffers.iter().find(|buffer| buffer.id == id);
        let fits = |record: &Record| {
            buffer.is_some_and(|buffer| 4 * record.start as u64 + record.bytes() <= buffer.size)
        };
        let mut dispatched = Vec::new();
        for dispatch in self.dispatches() {
            for binding in &library.module(&dispatch.shader).bindings {
                let bound = dispatch.wiring.buffer(binding.name, |id| self.declares(id));
                if bound == id
                    && let Some(record) = &binding.record
                    && fits(record)
                {
                    dispatched.push(record.clone());
                }
            }
        }
        // One kernel may read as plain words what another names.
        let detail = |record: &Record| {
            record
                .columns
                .iter()
                .map(|column| 1 + column.name.len())
                .sum::<usize>()
        };
        let drawn = || {
            let bindings = library.files().iter().flat_map(|file| &file.bindings);
            let namesakes = bindings.filter(|binding| binding.name == id.name);
            namesakes
                .filter_map(|binding| binding.record.clone())
                .find(fits)
        };
        dispatched
            .into_iter()
            .max_by_key(detail)
            .or_else(drawn)
            .unwrap_or_else(Record::plain_words)
    }

    /// What this plan uploads to a buffer, if anything.
    pub fn uploaded<T: Pod>(&self, id: BufferId) -> Option<T> {
        let upload = self.uploads.iter().find(|upload| upload.buffer == id)?;
        Some(bytemuck::pod_read_unaligned(&upload.bytes))
    }
}
