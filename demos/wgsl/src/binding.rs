//! What a shader expects in its bind group.

use serde::{Deserialize, Serialize};
use text::Name;

use crate::layout::{Record, Scalar};

/// A resource in `@group(0)`. An executor gives it the plan's resource of the same name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Binding {
    pub name: Name,
    pub number: u32,
    pub kind: BindingKind,
    /// What the words of a buffer mean: one element of an array, or the whole of anything else.
    pub record: Option<Record>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum BindingKind {
    Uniform,
    Read,
    ReadWrite,
    /// What its texels are read as.
    Texture(Scalar),
    StorageTexture {
        format: TexelFormat,
        reads: bool,
        writes: bool,
    },
    Sampler,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum TexelFormat {
    Rgba8Unorm,
    Bgra8Unorm,
    Rgba16Float,
    Rgba32Float,
    R32Float,
    R32Uint,
    R32Sint,
}

impl TexelFormat {
    pub fn channels(self) -> u32 {
        match self {
            Self::R32Float | Self::R32Uint | Self::R32Sint => 1,
            Self::Rgba8Unorm | Self::Bgra8Unorm | Self::Rgba16Float | Self::Rgba32Float => 4,
        }
    }

    pub fn bytes(self) -> u32 {
        match self {
            Self::Rgba16Float => 8,
            Self::Rgba32Float => 16,
            _ => 4,
        }
    }

    /// What a shader reads its channels as.
    pub fn scalar(self) -> Scalar {
        match self {
            Self::R32Uint => Scalar::U32,
            Self::R32Sint => Scalar::I32,
            _ => Scalar::F32,
        }
    }

    /// Whether every device lets a sampler blend its texels.
    pub fn is_filterable(self) -> bool {
        matches!(
            self,
            Self::Rgba8Unorm | Self::Bgra8Unorm | Self::Rgba16Float
        )
    }
}
