//! The buffers and textures of a plan, and which binding gets which.

use glam::UVec2;
use serde::{Deserialize, Serialize};
use text::Name;
use wgsl::TexelFormat;

/// A buffer goes by the name of its WGSL variable. Slots tell apart buffers that take turns under
/// one name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct BufferId {
    pub name: Name,
    pub slot: u32,
}

impl BufferId {
    pub const fn named(name: &str) -> Self {
        Self {
            name: Name::new(name),
            slot: 0,
        }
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

/// Which buffer each of a shader's bindings gets. By default, the one of its own name in slot 0.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Wiring {
    /// Tried before slot 0.
    slot: u32,
    /// Pairs of a binding and the buffer that it gets instead.
    rewired: Vec<(Name, BufferId)>,
}

impl Wiring {
    pub fn slot(slot: u32) -> Self {
        Self {
            slot,
            rewired: Vec::new(),
        }
    }

    pub fn of<const N: usize>(bindings: [(&str, BufferId); N]) -> Self {
        Self {
            slot: 0,
            rewired: bindings
                .map(|(name, buffer)| (Name::new(name), buffer))
                .to_vec(),
        }
    }

    pub fn and(mut self, binding: &str, buffer: BufferId) -> Self {
        self.rewired.push((Name::new(binding), buffer));
        self
    }

    /// Which chunk of a field it is for.
    pub fn chunk(&self) -> u32 {
        self.slot
    }

    /// The buffer that has been chosen for this binding, if one has.
    pub fn rewired(&self, binding: Name) -> Option<BufferId> {
        let (_, buffer) = self.rewired.iter().find(|(own, _)| *own == binding)?;
        Some(*buffer)
    }

    pub fn buffer(&self, binding: Name, exists: impl Fn(BufferId) -> bool) -> BufferId {
        let own = BufferId {
            name: binding,
            slot: self.slot,
        };
        self.rewired(binding)
            .unwrap_or_else(|| if exists(own) { own } else { own.in_slot(0) })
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

/// Only WebGPU has textures.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Texture {
    pub id: BufferId,
    pub size: UVec2,
    pub format: TexelFormat,
    /// Row by row, or `None` for zeros.
    pub bytes: Option<Vec<u8>>,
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

/// Room for `count` particles with at most 1/32 to spare, so that a dragged slider seldom
/// reallocates.
pub fn with_headroom(count: u32) -> u32 {
    count.next_multiple_of((count.next_power_of_two() / 64).max(1))
}
