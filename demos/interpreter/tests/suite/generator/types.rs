//! The types of a random kernel.

use std::fmt::{self, Display};
use std::rc::Rc;

#[derive(Clone, PartialEq)]
pub enum Type {
    Scalar(&'static str),
    Vector(u32, &'static str),
    Matrix(u32, u32),
    Array(Rc<Type>, u32),
    Struct(usize, Rc<[Type]>),
}

pub const U32: Type = Type::Scalar("u32");
pub const BOOL: Type = Type::Scalar("bool");

impl Type {
    /// The types of its components, columns, elements or members.
    pub fn parts(&self) -> Vec<Type> {
        match self {
            Self::Scalar(_) => Vec::new(),
            &Self::Vector(size, kind) => vec![Self::Scalar(kind); size as usize],
            &Self::Matrix(columns, rows) => vec![Self::Vector(rows, "f32"); columns as usize],
            Self::Array(element, length) => vec![(**element).clone(); *length as usize],
            Self::Struct(_, members) => members.to_vec(),
        }
    }

    pub fn scalars(&self) -> usize {
        self.parts().iter().map(Self::scalars).sum::<usize>().max(1)
    }

    /// A scalar or vector as wide as this one.
    pub fn of_kind(&self, kind: &'static str) -> Self {
        if let &Self::Vector(size, _) = self {
            Self::Vector(size, kind)
        } else {
            Self::Scalar(kind)
        }
    }
}

impl Display for Type {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Scalar(kind) => write!(out, "{kind}"),
            Self::Vector(size, kind) => write!(out, "vec{size}<{kind}>"),
            Self::Matrix(columns, rows) => write!(out, "mat{columns}x{rows}f"),
            Self::Array(element, length) => write!(out, "array<{element}, {length}>"),
            Self::Struct(number, _) => write!(out, "S{number}"),
        }
    }
}
