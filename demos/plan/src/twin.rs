//! Rust structs that cross to the GPU, each the twin of a WGSL struct.

use std::sync::Arc;

use glam::{UVec2, Vec2, Vec3};
#[cfg(not(target_family = "wasm"))]
pub use inventory;
use wgsl::layout::{Layout, Member, Record, Scalar};

/// A Rust type that WGSL has too.
pub trait Field {
    const LAYOUT: Layout;
}

impl Field for f32 {
    const LAYOUT: Layout = Layout::Scalar(Scalar::F32);
}

impl Field for u32 {
    const LAYOUT: Layout = Layout::Scalar(Scalar::U32);
}

impl Field for Vec2 {
    const LAYOUT: Layout = Layout::Vector(2, Scalar::F32);
}

impl Field for UVec2 {
    const LAYOUT: Layout = Layout::Vector(2, Scalar::U32);
}

impl Field for Vec3 {
    const LAYOUT: Layout = Layout::Vector(3, Scalar::F32);
}

/// A struct as Rust lays it out.
#[derive(Debug)]
pub struct Twin {
    pub name: &'static str,
    pub size: usize,
    /// Each one's name and offset. A leading underscore marks padding, which WGSL adds unasked.
    pub fields: &'static [(&'static str, usize, &'static Layout)],
}

impl Twin {
    pub fn record(&self) -> Record {
        let mut members = Vec::new();
        for &(name, offset, layout) in self.fields {
            if !name.starts_with('_') {
                members.push(Member {
                    name: name.to_owned(),
                    offset: offset as u32 / 4,
                    layout: Arc::new(layout.clone()),
                });
            }
        }
        let words = self.size as u32 / 4;
        Record::new(&Layout::Struct { members, words }, words)
    }
}

// Gathers every twin, so that a test holds each against its WGSL without a list to keep.
#[cfg(not(target_family = "wasm"))]
inventory::collect!(Twin);

/// Declares a `#[repr(C)]` struct that can be cast to bytes, and its `TWIN`.
#[macro_export]
macro_rules! gpu_struct {
    (
        $(#[$note:meta])*
        pub struct $name:ident { $($(#[$field_note:meta])* pub $field:ident: $kind:ty,)* }
    ) => {
        $(#[$note])*
        #[repr(C)]
        #[derive(Clone, Copy, Debug, Default, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
        pub struct $name { $($(#[$field_note])* pub $field: $kind,)* }

        impl $name {
            pub const TWIN: $crate::twin::Twin = $crate::twin::Twin {
                name: stringify!($name),
                size: size_of::<$name>(),
                fields: &[$((
                    stringify!($field),
                    std::mem::offset_of!($name, $field),
                    &<$kind as $crate::twin::Field>::LAYOUT,
                ),)*],
            };
        }

        #[cfg(not(target_family = "wasm"))]
        $crate::twin::inventory::submit!($name::TWIN);
    };
}
