//! Structs that cross to the GPU, with a table of their fields for diagrams and for the layout test.

use glam::{UVec2, Vec2, Vec3};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FieldType {
    F32,
    U32,
    Vec2f,
    Vec2u,
    Vec3f,
}

impl FieldType {
    /// What to add to a field's name to name each of its 32-bit words.
    fn components(self) -> &'static [&'static str] {
        match self {
            Self::F32 | Self::U32 => &[""],
            Self::Vec2f | Self::Vec2u => &[".x", ".y"],
            Self::Vec3f => &[".x", ".y", ".z"],
        }
    }

    pub fn is_integer(self) -> bool {
        matches!(self, Self::U32 | Self::Vec2u)
    }
}

/// A Rust type that has a WGSL twin.
pub trait Wgsl {
    const TYPE: FieldType;
}

macro_rules! twins {
    ($($rust:ty => $wgsl:ident),*) => {
        $(impl Wgsl for $rust {
            const TYPE: FieldType = FieldType::$wgsl;
        })*
    };
}
twins!(f32 => F32, u32 => U32, Vec2 => Vec2f, UVec2 => Vec2u, Vec3 => Vec3f);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Field {
    /// A leading underscore marks padding, which WGSL adds unasked.
    pub name: &'static str,
    pub offset: usize,
    pub kind: FieldType,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    pub name: &'static str,
    pub size: usize,
    pub fields: &'static [Field],
}

impl Layout {
    pub fn data_fields(&self) -> impl Iterator<Item = &'static Field> {
        self.fields
            .iter()
            .filter(|field| !field.name.starts_with('_'))
    }

    /// The name and type of the word that starts at byte `offset`, or `None` in padding.
    pub fn word(&self, offset: usize) -> Option<(String, FieldType)> {
        self.data_fields().find_map(|field| {
            let component = field
                .kind
                .components()
                .get(offset.checked_sub(field.offset)? / 4)?;
            Some((format!("{}{component}", field.name), field.kind))
        })
    }
}

/// Declares a `#[repr(C)]` struct that can be cast to bytes, and its `LAYOUT`.
macro_rules! gpu_struct {
    ($(#[$note:meta])* pub struct $name:ident { $($(#[$field_note:meta])* pub $field:ident: $kind:ty,)* }) => {
        $(#[$note])*
        #[repr(C)]
        #[derive(Clone, Copy, Debug, Default, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
        pub struct $name { $($(#[$field_note])* pub $field: $kind,)* }

        impl $name {
            pub const LAYOUT: $crate::layout::Layout = $crate::layout::Layout {
                name: stringify!($name),
                size: size_of::<$name>(),
                fields: &[$($crate::layout::Field {
                    name: stringify!($field),
                    offset: std::mem::offset_of!($name, $field),
                    kind: <$kind as $crate::layout::Wgsl>::TYPE,
                },)*],
            };
        }

        #[cfg(not(target_family = "wasm"))]
        inventory::submit!($name::LAYOUT);
    };
}
pub(crate) use gpu_struct;

// Gathers every struct's layout, so that the tests hold each against its WGSL twin without a list to keep.
#[cfg(not(target_family = "wasm"))]
inventory::collect!(Layout);

gpu_struct! {
    // ANCHOR: particle
    pub struct Particle {
        pub position: Vec2,
        pub velocity: Vec2,
    }
    // ANCHOR_END: particle
}

impl Particle {
    /// How far apart two states of the same particles are, the short way round a world that wraps.
    pub fn mean_distance(from: &[Self], to: &[Self], world: Vec2) -> f64 {
        let distance = |(from, to): (&Self, &Self)| {
            let offset = to.position - from.position;
            f64::from((offset - world * (offset / world).round()).length())
        };
        from.iter().zip(to).map(distance).sum::<f64>() / from.len() as f64
    }

    /// The bytes that `count` particles take.
    pub const fn bytes(count: u32) -> u64 {
        count as u64 * size_of::<Self>() as u64
    }
}
