//! Types as the book writes them, and how to get from one to another.

use std::fmt;

use super::names;
use super::text::{Text, Tokens, among};

pub const WHOLE_NUMBER: &str = "{AbstractInt}";
pub const FRACTION: &str = "{AbstractFloat}";

/// A type, as naga prints it. It is displayed with its article: "an `f32`".
#[derive(Clone, PartialEq)]
pub struct Type(String);

/// An expression. It is displayed as a clause: "`speed` is an `f32`".
#[derive(Clone)]
pub struct Value {
    pub code: String,
    pub ty: Type,
    /// Whether an operator next to it could bind to only a part of it.
    is_compound: bool,
    /// For a variable that is an `i32` only because it starts as a plain whole number: that number, and its
    /// line.
    pub first_value: Option<(String, u32)>,
}

impl Type {
    pub fn new(printed: &str, text: &Text) -> Self {
        // naga prints an array whose length is an override with that override in place of its element.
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
        let (size, scalar) = match self
            .0
            .strip_prefix("vec")
            .and_then(|rest| rest.split_once('<'))
        {
            Some((size, rest)) => (size.parse().ok()?, rest.strip_suffix('>')?),
            None => (1, self.0.as_str()),
        };
        ["f32", "i32", "u32", "bool", WHOLE_NUMBER, FRACTION]
            .contains(&scalar)
            .then_some((size, scalar))
    }

    /// The columns and rows of a matrix.
    pub fn matrix(&self) -> Option<(usize, usize)> {
        let (columns, rows) = self
            .0
            .strip_prefix("mat")?
            .split_once('<')?
            .0
            .split_once('x')?;
        Some((columns.parse().ok()?, rows.parse().ok()?))
    }

    pub fn pointee(&self) -> Option<Self> {
        let (_, rest) = self
            .0
            .strip_prefix("ptr<")?
            .strip_suffix('>')?
            .split_once(", ")?;
        Some(Self(
            rest.trim_end_matches(", read_write")
                .trim_end_matches(", read")
                .to_owned(),
        ))
    }

    /// What an atomic holds.
    pub fn atomic(&self) -> Option<Self> {
        Some(Self(
            self.0
                .strip_prefix("atomic<")?
                .strip_suffix('>')?
                .to_owned(),
        ))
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

    /// The members of a struct that only a built-in function can make, and that WGSL has no name for.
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

impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "`{}` is {}", self.code, self.ty)
    }
}

impl Value {
    pub fn new(text: &Text, tokens: Tokens, ty: Type) -> Self {
        let tokens = text.bare(tokens);
        let is_operator = |at| text.precedence(at).is_some() || among(text.word(at), "- ! ~ * &");
        let declared =
            names::declaration(text, tokens.start).filter(|_| tokens.len() == 1 && ty.0 == "i32");
        let number = declared.map(|name| name + 2).filter(|&at| {
            text.before(at) == "="
                && text.word(at).parse::<u32>().is_ok()
                && text.word(at + 1) == ";"
        });
        Self {
            code: text.quote(tokens.clone()),
            ty,
            is_compound: text.outermost(tokens).any(is_operator),
            first_value: number.map(|at| (text.word(at).to_owned(), text.line(at))),
        }
    }

    /// What a pointer points to. Any other value is itself.
    pub fn target(self) -> Self {
        match (self.ty.pointee(), self.code.strip_prefix('&')) {
            (Some(ty), Some(code)) => Self {
                code: code.to_owned(),
                ty,
                is_compound: false,
                ..self
            },
            _ => self,
        }
    }

    /// In brackets, if it needs them next to an operator.
    pub fn tight(&self) -> String {
        if self.is_compound {
            format!("({})", self.code)
        } else {
            self.code.clone()
        }
    }

    /// A sentence that says how to declare this variable so that it is a `wanted`, if a suffix would do.
    pub fn redeclaration(&self, wanted: &Type) -> Option<String> {
        let (number, line) = self.first_value.as_ref()?;
        let suffix = match wanted.0.as_str() {
            "u32" => "u",
            "f32" | FRACTION => ".0",
            _ => return None,
        };
        Some(format!(
            "`{}` takes its type from the `{number}` on line {line}, so write `{number}{suffix}` there.",
            self.code
        ))
    }

    /// A sentence that says how to make a `wanted` of this.
    pub fn conversion(&self, wanted: &Type) -> String {
        if let Some(advice) = self.redeclaration(wanted) {
            return advice;
        }
        let (code, tight, name) = (&self.code, self.tight(), wanted.name());
        let (Some((size, scalar)), Some((wanted_size, wanted_scalar))) =
            (self.ty.components(), wanted.components())
        else {
            return match (self.ty.pointee(), wanted.pointee()) {
                (None, Some(pointee)) if pointee == self.ty => {
                    format!("Give its address: `&{tight}`.")
                }
                (Some(_), Some(_)) => "Make the address space and the type agree.".to_owned(),
                (_, None) if wanted.components().is_some() => self.part(),
                (Some(pointee), None) if pointee == *wanted => self.part(),
                _ => format!("Give {wanted} instead."),
            };
        };
        let same_scalar = Type::vector(1, scalar).fits(&Type::vector(1, wanted_scalar));
        let conversion = format!("{}({code})", Type::vector(size, wanted_scalar).name());
        let converted = if same_scalar { code } else { &conversion };
        match (size, wanted_size) {
            (2.., 1) if scalar == "bool" => format!("Write `all({code})` or `any({code})`."),
            (2.., 1) => format!("Take one component, such as `{tight}.x`."),
            (1, 1) if wanted_scalar == "bool" => {
                format!("Compare it with something, as in `{tight} != 0`.")
            }
            (1, 1) if scalar == FRACTION => "Write a whole number.".to_owned(),
            _ if size == wanted_size => format!("Convert it: `{name}({code})`."),
            (1, _) => format!("Make a vector of it: `{name}({converted})`."),
            _ if size > wanted_size => {
                format!(
                    "Take some of its components, such as `{tight}.{}`.",
                    &"xyz"[..wanted_size]
                )
            }
            _ => format!(
                "Add to it, as in `{name}({converted}{})`.",
                ", 0".repeat(wanted_size - size)
            ),
        }
    }

    /// A sentence that says how to get at a number in something that is not one.
    pub fn part(&self) -> String {
        if self.code.starts_with('&') {
            "Remove the `&`.".to_owned()
        } else if self.ty.pointee().is_some() {
            format!("Write `*{}` for what it points to.", self.tight())
        } else if self.ty.is_array() || self.ty.matrix().is_some() {
            format!("Take one element, as in `{}[i]`.", self.tight())
        } else {
            "Take one of its members.".to_owned()
        }
    }
}
