//! Where a type's 32-bit words lie, and what each is called.

use std::rc::Rc;

#[derive(Debug)]
pub enum Shape {
    Scalar,
    Atomic,
    Vector(u32),
    /// Also a matrix, as its columns. An array that fills the rest of a buffer has no length.
    Array {
        element: Rc<Shape>,
        stride: u32,
        length: Option<u32>,
    },
    Struct {
        members: Vec<Member>,
        words: u32,
    },
}

#[derive(Debug)]
pub struct Member {
    pub name: String,
    pub offset: u32,
    pub shape: Rc<Shape>,
}

impl Shape {
    /// From the first word to the last, padding between them included.
    pub fn words(&self) -> u32 {
        match self {
            Self::Scalar | Self::Atomic => 1,
            Self::Vector(size) => *size,
            Self::Array { stride, length, .. } => stride.saturating_mul(length.unwrap_or(1)),
            Self::Struct { words, .. } => *words,
        }
    }

    /// The offset of each word that holds data, in order.
    pub fn data_offsets(&self, base: u32, offsets: &mut Vec<u32>) {
        match self {
            Self::Scalar | Self::Atomic | Self::Vector(_) => offsets.extend(base..base + self.words()),
            Self::Array { element, stride, length } => {
                (0..length.unwrap_or(0))
                    .for_each(|index| element.data_offsets(base + index * stride, offsets));
            }
            Self::Struct { members, .. } => {
                members.iter().for_each(|member| member.shape.data_offsets(base + member.offset, offsets))
            }
        }
    }

    /// The path, such as `[3].position`, to the smallest part that holds `words` words from `offset`.
    pub fn path(&self, offset: u32, words: u32) -> String {
        match self {
            Self::Vector(size) if words == 1 && offset < *size => {
                format!(".{}", ["x", "y", "z", "w"][offset as usize])
            }
            Self::Array { element, stride, .. } if words <= *stride => {
                format!("[{}]{}", offset / stride, element.path(offset % stride, words))
            }
            Self::Struct { members, .. } => {
                let holds = |member: &&Member| {
                    words <= member.shape.words() || matches!(*member.shape, Self::Array { length: None, .. })
                };
                let member = members.iter().rfind(|member| member.offset <= offset).filter(holds);
                member.map_or_else(String::new, |member| {
                    format!(".{}{}", member.name, member.shape.path(offset - member.offset, words))
                })
            }
            _ => String::new(),
        }
    }
}
