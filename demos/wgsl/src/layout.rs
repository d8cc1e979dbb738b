//! Where a type's 32-bit words lie, and what each is called.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

/// What one word means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Scalar {
    /// Also a bool, which no buffer can hold.
    U32,
    I32,
    F32,
}

impl Scalar {
    pub fn name(self) -> &'static str {
        match self {
            Self::U32 => "u32",
            Self::I32 => "i32",
            Self::F32 => "f32",
        }
    }

    /// The bits of a number in this type, if the type can hold it. A float is rounded.
    pub fn encode(self, value: f64) -> Option<u32> {
        match self {
            Self::U32 => (f64::from(value as u32) == value).then_some(value as u32),
            Self::I32 => {
                (f64::from(value as i32) == value).then_some((value as i32).cast_unsigned())
            }
            Self::F32 => (value as f32)
                .is_finite()
                .then_some((value as f32).to_bits()),
        }
    }

    pub fn value(self, word: u32) -> f64 {
        match self {
            Self::U32 => word.into(),
            Self::I32 => word.cast_signed().into(),
            Self::F32 => f32::from_bits(word).into(),
        }
    }

    /// The shortest text that gives back the same bits.
    pub fn print(self, word: u32) -> String {
        match self {
            Self::U32 => word.to_string(),
            Self::I32 => word.cast_signed().to_string(),
            Self::F32 => format!("{:?}", f32::from_bits(word)),
        }
    }
}

#[derive(Clone, Debug)]
pub enum Layout {
    Scalar(Scalar),
    Atomic(Scalar),
    Vector(u32, Scalar),
    /// Also a matrix, as its columns. An array that fills the rest of a buffer has no length.
    Array {
        element: Arc<Layout>,
        stride: u32,
        length: Option<u32>,
    },
    Struct {
        members: Vec<Member>,
        words: u32,
    },
}

#[derive(Clone, Debug)]
pub struct Member {
    pub name: String,
    pub offset: u32,
    pub layout: Arc<Layout>,
}

impl Layout {
    /// From the first word to the last, padding between them included.
    pub fn words(&self) -> u32 {
        match self {
            Self::Scalar(_) | Self::Atomic(_) => 1,
            Self::Vector(size, _) => *size,
            Self::Array { stride, length, .. } => stride.saturating_mul(length.unwrap_or(1)),
            Self::Struct { words, .. } => *words,
        }
    }

    /// Whether it is, or ends in, an array with no length.
    pub fn fills_buffer(&self) -> bool {
        match self {
            Self::Array { length, .. } => length.is_none(),
            Self::Struct { members, .. } => members
                .last()
                .is_some_and(|last| last.layout.fills_buffer()),
            _ => false,
        }
    }

    /// The offset of each word that holds data, in order.
    pub fn data_offsets(&self, base: u32, offsets: &mut Vec<u32>) {
        match self {
            Self::Scalar(_) | Self::Atomic(_) | Self::Vector(..) => {
                offsets.extend(base..base + self.words())
            }
            Self::Array {
                element,
                stride,
                length,
            } => {
                for index in 0..length.unwrap_or(0) {
                    element.data_offsets(base + index * stride, offsets);
                }
            }
            Self::Struct { members, .. } => {
                for member in members {
                    member.layout.data_offsets(base + member.offset, offsets);
                }
            }
        }
    }

    /// The scalar, atomic or vector that holds a word, or `None` for padding.
    pub fn leaf(&self, offset: u32) -> Option<&Self> {
        match self {
            Self::Array {
                element,
                stride,
                length,
            } => {
                let within = length.is_none_or(|length| offset / stride < length);
                element.leaf(offset % stride).filter(|_| within)
            }
            Self::Struct { members, .. } => {
                let member = members.iter().rfind(|member| member.offset <= offset)?;
                member.layout.leaf(offset - member.offset)
            }
            _ => (offset < self.words()).then_some(self),
        }
    }

    /// The type of a word, or `None` for padding.
    pub fn scalar(&self, offset: u32) -> Option<Scalar> {
        match *self.leaf(offset)? {
            Self::Scalar(scalar) | Self::Atomic(scalar) | Self::Vector(_, scalar) => Some(scalar),
            Self::Array { .. } | Self::Struct { .. } => None,
        }
    }

    /// The path, such as `[3].position`, to the smallest part that holds `words` words from
    /// `offset`.
    pub fn path(&self, offset: u32, words: u32) -> String {
        match self {
            Self::Vector(size, _) if words == 1 && offset < *size => {
                format!(".{}", ["x", "y", "z", "w"][offset as usize])
            }
            Self::Array {
                element, stride, ..
            } if words <= *stride => {
                let inner = element.path(offset % stride, words);
                format!("[{}]{inner}", offset / stride)
            }
            Self::Struct { members, .. } => {
                if let Some(member) = members.iter().rfind(|member| member.offset <= offset)
                    && (words <= member.layout.words() || member.layout.fills_buffer())
                {
                    let inner = member.layout.path(offset - member.offset, words);
                    format!(".{}{inner}", member.name)
                } else {
                    String::new()
                }
            }
            _ => String::new(),
        }
    }
}

/// A layout as the columns of a table: one for each word that is not padding.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Record {
    /// Its length, padding included.
    pub words: usize,
    pub columns: Arc<[Column]>,
    /// The words of its buffer that come before the first record.
    pub start: usize,
    /// What those hold, as in a struct that has a count before its array.
    pub header: Option<Arc<Record>>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Column {
    /// Such as `position.x`. It is empty in an array of plain numbers.
    pub name: String,
    /// In words, from the start of the record.
    pub offset: usize,
    pub scalar: Scalar,
}

impl Record {
    /// `words` may be more than the layout needs, as the stride of an `array<vec3f>` is.
    pub fn new(layout: &Layout, words: u32) -> Self {
        let column = |offset| {
            Some(Column {
                scalar: layout.scalar(offset)?,
                name: layout.path(offset, 1).trim_start_matches('.').to_owned(),
                offset: offset as usize,
            })
        };
        Self {
            words: words as usize,
            columns: (0..words).filter_map(column).collect(),
            start: 0,
            header: None,
        }
    }

    /// For a buffer that no shader describes.
    pub fn plain_words() -> Self {
        Self::new(&Layout::Scalar(Scalar::U32), 1)
    }

    pub fn bytes(&self) -> u64 {
        4 * self.words as u64
    }

    /// The column of the word that starts at this byte, or `None` in padding.
    pub fn column_at(&self, byte: usize) -> Option<&Column> {
        self.columns.iter().find(|column| 4 * column.offset == byte)
    }
}

impl Column {
    pub fn is_float(&self) -> bool {
        self.scalar == Scalar::F32
    }

    pub fn print(&self, record: &[u32]) -> String {
        self.scalar.print(record[self.offset])
    }
}
