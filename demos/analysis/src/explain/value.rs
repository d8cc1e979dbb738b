//! An expression with its type, and advice on turning it into one of another type.

use std::fmt;

use super::scope;
use super::text::{Text, Tokens, among};
use super::types::{FRACTION, Type};

/// An expression. It is displayed as a clause: "`speed` is an `f32`".
#[derive(Clone)]
pub struct Value {
    pub code: String,
    pub ty: Type,
    /// Whether an operator next to it could bind to only a part of it.
    is_compound: bool,
    /// For a variable that is an `i32` only because it starts as a plain whole number: that number,
    /// and its line.
    pub first_value: Option<(String, u32)>,
}

impl Value {
    pub fn new(text: &Text, tokens: Tokens, ty: Type) -> Self {
        let tokens = text.bare(tokens);
        let is_operator = |at| text.precedence(at).is_some() || among(text.word(at), "- ! ~ * &");
        let first_value = if tokens.len() == 1 && ty.printed() == "i32" {
            plain_first_value(text, tokens.start)
        } else {
            None
        };
        Self {
            code: text.quote(tokens.clone()),
            ty,
            is_compound: text.outermost(tokens).any(is_operator),
            first_value,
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

    /// A sentence that says how to declare this variable so that it is a `wanted`, if a suffix
    /// would do.
    pub fn redeclaration(&self, wanted: &Type) -> Option<String> {
        let (number, line) = self.first_value.as_ref()?;
        let suffix = match wanted.printed() {
            "u32" => "u",
            "f32" | FRACTION => ".0",
            _ => return None,
        };
        Some(format!(
            "`{}` takes its type from the `{number}` on line {line}, so write `{number}{suffix}` \
             there.",
            self.code
        ))
    }

    /// A sentence that says how to make a `wanted` of this.
    pub fn conversion(&self, wanted: &Type) -> String {
        if let Some(advice) = self.redeclaration(wanted) {
            return advice;
        }
        let code = &self.code;
        let tight = self.tight();
        let name = wanted.name();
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

impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "`{}` is {}", self.code, self.ty)
    }
}

/// If the name here is declared as in `var i = 0;`, that number and its line.
fn plain_first_value(text: &Text, name: usize) -> Option<(String, u32)> {
    let at = scope::declaration(text, name)? + 2;
    let number = text.word(at);
    let is_plain =
        text.before(at) == "=" && number.parse::<u32>().is_ok() && text.word(at + 1) == ";";
    is_plain.then(|| (number.to_owned(), text.line(at)))
}
