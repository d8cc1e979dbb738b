//! From naga's types to shapes.

use std::rc::Rc;

use naga::{ArraySize, Handle, ScalarKind, Type, TypeInner};

use super::{Lowering, Result};
use crate::shape::{Member, Scalar, Shape};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Packing {
    /// WGSL's layout, padding and all, for the buffers that the host can see.
    Host,
    /// No padding, for everything else.
    Tight,
}

fn word_type(scalar: naga::Scalar) -> Scalar {
    match scalar.kind {
        ScalarKind::Float => Scalar::F32,
        ScalarKind::Sint => Scalar::I32,
        _ => Scalar::U32,
    }
}

impl Lowering<'_> {
    pub(super) fn shape(&mut self, ty: Handle<Type>, packing: Packing) -> Result<Rc<Shape>> {
        if let Some(shape) = self.shapes.get(&(ty, packing)) {
            return Ok(shape.clone());
        }
        let shape = self.shape_of(&self.source.module.types[ty].inner, packing)?;
        self.shapes.insert((ty, packing), shape.clone());
        Ok(shape)
    }

    pub(super) fn shape_of(&mut self, inner: &TypeInner, packing: Packing) -> Result<Rc<Shape>> {
        let host = packing == Packing::Host;
        Ok(Rc::new(match *inner {
            TypeInner::Scalar(scalar) => Shape::Scalar(word_type(scalar)),
            TypeInner::Atomic(scalar) => Shape::Atomic(word_type(scalar)),
            TypeInner::Vector { size, scalar } => Shape::Vector(size.into(), word_type(scalar)),
            TypeInner::Matrix { columns, rows, .. } => {
                let rows = u32::from(rows);
                let stride = if host { rows.next_power_of_two() } else { rows };
                Shape::Array {
                    element: Rc::new(Shape::Vector(rows, Scalar::F32)),
                    stride,
                    length: Some(columns.into()),
                }
            }
            TypeInner::Array { base, size, stride } => {
                let element = self.shape(base, packing)?;
                Shape::Array {
                    stride: if host { stride / 4 } else { element.words() },
                    element,
                    length: self.array_length(size)?,
                }
            }
            TypeInner::Struct {
                members: ref declared,
                span,
            } => {
                let (mut members, mut end) = (Vec::new(), 0u32);
                for member in declared {
                    let (shape, offset) = (
                        self.shape(member.ty, packing)?,
                        if host { member.offset / 4 } else { end },
                    );
                    end = offset.saturating_add(shape.words());
                    members.push(Member {
                        name: member.name.clone().unwrap_or_default(),
                        offset,
                        shape,
                    });
                }
                Shape::Struct {
                    members,
                    words: if host { span / 4 } else { end },
                }
            }
            _ => return self.unsupported("textures or samplers"),
        }))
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
