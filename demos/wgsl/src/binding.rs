//! What a shader expects in its bind group.

use serde::{Deserialize, Serialize};
use text::Name;

use crate::layout::Record;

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
    Texture,
    StorageTexture(TexelFormat),
    Sampler,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum TexelFormat {
    Rgba8Unorm,
    Bgra8Unorm,
    Rgba16Float,
}
