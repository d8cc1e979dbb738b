//! What a plan has the device do.

use serde::{Deserialize, Serialize};
use wgsl::{Module, Shader};

use crate::grid::Grid;
use crate::resource::{BufferId, Span, Wiring};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Op {
    /// Fills a buffer or a texture with zeros.
    Clear(BufferId),
    /// `offset` is in bytes, from the start of `to`.
    Copy {
        from: Span,
        to: BufferId,
        offset: u64,
    },
    /// Fills a buffer with the mean light in each row of the picture.
    MeasureLight(BufferId),
    Dispatch(Dispatch),
}

impl Op {
    /// To the start of `to`.
    pub fn copy(from: Span, to: BufferId) -> Self {
        Self::Copy {
            from,
            to,
            offset: 0,
        }
    }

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

/// What a dispatch sets `override WORKGROUP_SIZE` to, if its kernel declares that.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum SizeOverride {
    /// The lanes of its grid.
    Lanes,
    Given(u32),
    /// It keeps its default.
    None,
}

/// One run of a kernel.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Dispatch {
    pub shader: Shader,
    pub grid: Grid,
    /// A buffer that starts with the three workgroup counts, to be used instead of the grid's.
    pub indirect: Option<BufferId>,
    pub wiring: Wiring,
    /// How many particles it should step. The readout counts only the dispatches that have this.
    pub stepping: Option<u32>,
    pub size_override: SizeOverride,
    /// It takes no edits. Wrong counts for an indirect dispatch or draw could hang the device.
    pub locked: bool,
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
            size_override: SizeOverride::Lanes,
            locked: false,
        }
    }

    /// Takes its workgroup counts from a buffer, which a kernel has filled.
    pub fn indirect(self, counts: BufferId) -> Self {
        Self {
            indirect: Some(counts),
            ..self
        }
    }

    pub fn locked(self) -> Self {
        Self {
            locked: true,
            ..self
        }
    }

    /// What to set `override WORKGROUP_SIZE` to, unless the kernel's text fixes its size.
    pub fn workgroup_size(&self, module: &Module) -> Option<u32> {
        match self.size_override {
            _ if !module.takes_size => None,
            SizeOverride::Lanes => Some(self.grid.lanes),
            SizeOverride::Given(size) => Some(size),
            SizeOverride::None => None,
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
