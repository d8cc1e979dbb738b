//! How a type's words lie in the interpreter's memory.

use std::sync::Arc;

use naga::{ArraySize, Handle, Type, TypeInner};
use wgsl::layout::{Layout, Member, Scalar};

use super::{Lowering, Result};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Packing {
    /// WGSL's layout, padding and all, for the buffers that the host can see.
    Host,
    /// No padding, for everything else.
    Tight,
}

impl Lowering<'_> {
    pub(super) fn layout(&mut self, ty: Handle<Type>, packing: Packing) -> Result<Arc<Layout>> {
        if let Some(layout) = self.layouts.get(&(ty, packing)) {
            return Ok(layout.clone());
        }
        let layout = self.layout_of(&self.source.module().types[ty].inner, packing)?;
        self.layouts.insert((ty, packing), layout.clone());
        Ok(layout)
    }

    pub(super) fn layout_of(&mut self, inner: &TypeInner, packing: Packing) -> Result<Arc<Layout>> {
        let layout = match (packing, inner) {
            (Packing::Tight, &TypeInner::Matrix { columns, rows, .. }) => Layout::Array {
                element: Arc::new(Layout::Vector(rows.into(), Scalar::F32)),
                stride: rows.into(),
                length: Some(columns.into()),
            },
            // Its length may come from an override, which only a compiled kernel knows.
            (_, &TypeInner::Array { base, size, stride }) => {
                let element = self.layout(base, packing)?;
                Layout::Array {
                    stride: match packing {
                        Packing::Host => stride / 4,
                        Packing::Tight => element.words(),
                    },
                    element,
                    length: self.array_length(size)?,
                }
            }
            (
                Packing::Tight,
                TypeInner::Struct {
                    members: declared, ..
                },
            ) => {
                let mut members = Vec::new();
                let mut words = 0u32;
                for member in declared {
                    let layout = self.layout(member.ty, packing)?;
                    let offset = words;
                    words = words.saturating_add(layout.words());
                    members.push(Member {
                        name: member.name.clone().unwrap_or_default(),
                        offset,
                        layout,
                    });
                }
                Layout::Struct { members, words }
            }
            // A scalar or a vector has no padding to take out.
            _ => {
                return match wgsl::reflect::Layouts::new(self.source.module()).of_inner(inner) {
                    Some(layout) => Ok(layout),
                    None => self.unsupported("textures or samplers"),
                };
            }
        };
        Ok(Arc::new(layout))
    }

    fn array_length(&mut self, size: ArraySize) -> Result<Option<u32>> {
        match size {
            ArraySize::Constant(length) => Ok(Some(length.get())),
            ArraySize::Dynamic => Ok(None),
            ArraySize::Pending(handle) => {
                let register = self.override_value(handle)?;
                match self.code.constant_in(register) {
                    Some(length) if length.cast_signed() > 0 => Ok(Some(length)),
                    _ => self.refuse("an array's length must be above zero"),
                }
            }
        }
    }
}
