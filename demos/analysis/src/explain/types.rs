//! Types, read as naga prints them and shown as the book writes them.

use std::fmt;

use super::text::Text;

pub const WHOLE_NUMBER: &str = "{AbstractInt}";
pub const FRACTION: &str = "{AbstractFloat}";

/// A type, as naga prints it. It is displayed with its article: "an `f32`".
#[derive(Clone, PartialEq)]
pub struct Type(String);

impl Type {
    pub fn new(printed: &str, text: &Text) -> Self {
        // naga prints an array whose length is an override with that override in place of its
        // element.
        let is_override = |name: &str| {
            name.starts_with("{anonymous")
                || (0..text.len()).any(|at| text.before(at) == "override" && text.word(at) == name)
        };
        let inner = printed
            .rsplit_once("array<")
            .and_then(|(_, rest)| rest.split('>').next());
        Self(match inner.filter(|inner| is_override(inner)) {
            Some(length) => printed.replace(length, "…"),
            None => printed.to_owned(),
        })
    }

    /// As naga prints it.
    pub fn printed(&self) -> &str {
        &self.0
    }

    /// A scalar if the size is 1.
    pub fn vector(size: usize, scalar: &str) -> Self {
        Self(if size == 1 {
            scalar.to_owned()
        } else {
            format!("vec{size}<{scalar}>")
        })
    }

    /// The size and the component of a vector or a scalar.
    pub fn components(&self) -> Option<(usize, &str)> {
        let vector = self
            .0
            .strip_prefix("vec")
            .and_then(|rest| rest.split_once('<'));
        let (size, scalar) = match vector {
            Some((size, rest)) => (size.parse().ok()?, rest.strip_suffix('>')?),
            None => (1, self.0.as_str()),
        };
        ["f32", "i32", "u32", "bool", WHOLE_NUMBER, FRACTION]
            .contains(&scalar)
            .then_some((size, scalar))
    }

    /// The columns and rows of a matrix.
    pub fn matrix(&self) -> Option<(usize, usize)> {
        let (shape, _) = self.0.strip_prefix("mat")?.split_once('<')?;
        let (columns, rows) = shape.split_once('x')?;
        Some((columns.parse().ok()?, rows.parse().ok()?))
    }

    pub fn pointee(&self) -> Option<Self> {
        let inside = self.0.strip_prefix("ptr<")?.strip_suffix('>')?;
        let (_space, rest) = inside.split_once(", ")?;
        let pointee = rest
            .trim_end_matches(", read_write")
            .trim_end_matches(", read");
        Some(Self(pointee.to_owned()))
    }

    /// What an atomic holds.
    pub fn atomic(&self) -> Option<Self> {
        let held = self.0.strip_prefix("atomic<")?.strip_suffix('>')?;
        Some(Self(held.to_owned()))
    }

    /// Those of a 2-D storage texture.
    pub fn format_and_access(&self) -> Option<(&str, &str)> {
        let inside = self.0.strip_prefix("texture_storage_2d<")?;
        inside.strip_suffix('>')?.split_once(',')
    }

    pub fn is_array(&self) -> bool {
        self.0.starts_with("array<")
    }

    /// Whether it is an array with no length.
    pub fn fills_buffer(&self) -> bool {
        let last = self
            .0
            .trim_end_matches('>')
            .rsplit([' ', '<'])
            .next()
            .unwrap_or_default();
        let has_length =
            self.0.ends_with(&format!("{last}>")) && (last == "…" || last.parse::<u32>().is_ok());
        self.is_array() && !has_length
    }

    pub fn is_integer(&self) -> bool {
        matches!(self.components(), Some((_, "i32" | "u32" | WHOLE_NUMBER)))
    }

    /// Whether WGSL takes a value of this type where `wanted` is needed.
    pub fn fits(&self, wanted: &Self) -> bool {
        let becomes = |scalar, choices: &[&str]| {
            choices
                .iter()
                .any(|to| self.0.replace(scalar, to) == wanted.0)
        };
        becomes(WHOLE_NUMBER, &[WHOLE_NUMBER, FRACTION, "f32", "i32", "u32"])
            || becomes(FRACTION, &["f32"])
    }

    /// What a literal becomes when nothing asks for another type.
    pub fn concrete(&self) -> Self {
        Self(self.0.replace(WHOLE_NUMBER, "i32").replace(FRACTION, "f32"))
    }

    pub fn name(&self) -> String {
        let mut name = self.concrete().0;
        for size in 2..=4 {
            for letter in ['f', 'i', 'u'] {
                name = name.replace(&format!("{size}<{letter}32>"), &format!("{size}{letter}"));
            }
        }
        name
    }

    /// The members of a struct that only a built-in function can make, and that WGSL has no name
    /// for.
    pub fn hidden_members(&self) -> Option<[&'static str; 2]> {
        match self.0.strip_prefix("__")?.split('_').next()? {
            "atomic" => Some(["old_value", "exchanged"]),
            "frexp" => Some(["fract", "exp"]),
            _ => Some(["fract", "whole"]),
        }
    }
}

impl fmt::Display for Type {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let name = self.name();
        match (self.0.as_str(), self.hidden_members()) {
            (WHOLE_NUMBER, _) => write!(out, "a whole number"),
            (FRACTION, _) => write!(out, "a floating-point number"),
            (_, Some([first, second])) => write!(out, "a struct of `{first}` and `{second}`"),
            _ if name.starts_with(['a', 'f', 'i', 'A', 'E', 'I', 'O']) => {
                write!(out, "an `{name}`")
            }
            _ => write!(out, "a `{name}`"),
        }
    }
}
