//! Random expressions. Every float stays a small whole number, so that all arithmetic is exact.

use super::types::{BOOL, Type, U32};
use super::{Generator, Role};

impl Generator {
    /// A variable and each step of a random path into it.
    pub fn path(&mut self, allowed: &[Role]) -> Vec<(String, Type)> {
        let names: Vec<_> = self
            .scope
            .iter()
            .filter(|name| allowed.contains(&name.2))
            .cloned()
            .collect();
        // Recent variables are the likeliest to be in registers.
        let recent = if self.random.bool() {
            names.len().saturating_sub(3)
        } else {
            0
        };
        let Some((mut text, mut ty, _)) = self.random.choice(names[recent..].to_vec()) else {
            return Vec::new();
        };
        let mut path = vec![(text.clone(), ty.clone())];
        while !matches!(ty, Type::Scalar(_)) {
            let parts = ty.parts();
            let at = self.random.usize(..parts.len());
            text += &match (&ty, self.random.u8(..4)) {
                (Type::Struct(..), _) => format!(".m{at}"),
                (_, 0) => format!("[(hash >> {}u) % {}u]", self.random.u8(..20), parts.len()),
                (_, 1) => format!("[i32((me + {at}u) % {}u)]", parts.len()),
                _ => format!("[{at}]"),
            };
            ty = parts[at].clone();
            path.push((text.clone(), ty.clone()));
        }
        path
    }

    fn stored(&mut self, ty: &Type, allowed: &[Role]) -> Option<String> {
        (0..6)
            .find_map(|_| self.path(allowed).into_iter().find(|step| step.1 == *ty))
            .map(|step| step.0)
    }

    pub fn expression(&mut self, ty: &Type, depth: u32) -> String {
        if (depth == 0 || self.random.u8(..4) == 0)
            && self.random.u8(..5) > 0
            && let Some(text) = self.stored(ty, &[Role::Local, Role::Writable, Role::Fixed])
        {
            return text;
        }
        let deeper = depth.saturating_sub(1);
        match *ty {
            _ if depth > 0
                && self.random.u8(..3) == 0
                && let Some(call) = self.call(ty, deeper) =>
            {
                call
            }
            Type::Scalar(kind) | Type::Vector(_, kind) if depth > 0 => {
                self.operation(ty, kind, deeper)
            }
            Type::Matrix(columns, rows) if depth > 0 => {
                let inner = self.random.u32(2..=4);
                let left = self.expression(&Type::Matrix(inner, rows), 0);
                let right = self.expression(&Type::Matrix(inner, columns), 0);
                format!(
                    "small{columns}x{rows}({left} * transpose({right}) - {})",
                    self.expression(ty, deeper)
                )
            }
            // A literal goes through a function, or the compiler would refuse overflow and division
            // by zero.
            Type::Scalar(kind) => {
                let edge = self.pick(&[
                    "0u",
                    "1u",
                    "2u",
                    "31u",
                    "0x80000000u",
                    "0xffffffffu",
                    "KNOB",
                    "TWICE",
                ]);
                let word = self.pick(&["hash", "me", "(hash >> 9u)", "params.y"]);
                let word = if self.random.bool() {
                    word.to_owned()
                } else {
                    format!("same({edge})")
                };
                match kind {
                    "bool" => format!("({word} % 3u == 1u)"),
                    "f32" => format!("(f32({word} % 9u) - 4.0)"),
                    _ => format!("{kind}({word})"),
                }
            }
            _ if ty.scalars() > 12 => format!("{ty}()"),
            _ => {
                let parts: Vec<_> = ty
                    .parts()
                    .iter()
                    .map(|part| self.expression(part, 0))
                    .collect();
                format!("{ty}({})", parts.join(", "))
            }
        }
    }

    pub fn call(&mut self, ty: &Type, depth: u32) -> Option<String> {
        let fitting: Vec<_> = (0..self.functions.len())
            .filter(|&at| self.functions[at].0 == *ty)
            .collect();
        let number = self
            .random
            .choice(fitting)
            .filter(|_| self.calls_left > 0)?;
        self.calls_left -= 1;
        let (_, value, pointee) = self.functions[number].clone();
        // naga's SPIR-V writer panics on a pointer to part of a variable.
        let variables = self
            .scope
            .iter()
            .filter(|(_, ty, role)| *ty == pointee && *role == Role::Local);
        let (pointer, ..) = self.random.choice(variables.cloned().collect::<Vec<_>>())?;
        Some(format!(
            "f{number}({}, &{pointer})",
            self.expression(&value, depth)
        ))
    }

    fn operation(&mut self, ty: &Type, kind: &str, depth: u32) -> String {
        let other = self.pick(&["u32", "i32", "f32"]);
        let size = self.random.u32(2..=4);
        let choice = self.random.u8(..10);
        let mut operand = |ty: &Type| self.expression(ty, depth);
        let a = operand(ty);
        let b = operand(ty);
        let text = match (kind, ty, choice) {
            (_, _, 0) => format!("select({a}, {b}, {})", operand(&ty.of_kind("bool"))),
            ("u32" | "i32", _, 1) => format!("{ty}({})", operand(&ty.of_kind("bool"))),
            ("i32" | "bool", _, 2) => format!("{ty}({})", operand(&ty.of_kind(other))),
            ("u32", _, 2) => format!("{ty}({})", operand(&ty.of_kind("i32"))),
            ("u32" | "i32", _, 3) => format!("({a} >> ({} % 32u))", operand(&ty.of_kind("u32"))),
            (_, Type::Vector(size, _), 4) => format!("{a}.{}", &"yxyx"[..*size as usize]),
            ("u32" | "i32", ..) => {
                format!(
                    "({a} {} {b})",
                    self.pick(&["+", "-", "*", "/", "%", "^", "|", "&"])
                )
            }
            ("bool", Type::Scalar(_), 3..=6) => {
                let noted = operand(&U32);
                format!("({a} {} (note({noted}) != {b}))", self.pick(&["&&", "||"]))
            }
            ("bool", Type::Scalar(_), 7) => {
                format!(
                    "(any({}) & !{})",
                    operand(&Type::Vector(size, "bool")),
                    operand(&BOOL)
                )
            }
            ("bool", ..) => {
                let a = operand(&ty.of_kind(other));
                let b = operand(&ty.of_kind(other));
                format!(
                    "(({a}) {} ({b}))",
                    self.pick(&["<", "<=", ">", ">=", "==", "!="])
                )
            }
            (_, &Type::Vector(rows, _), 5) => {
                format!(
                    "{} * {}",
                    operand(&Type::Matrix(size, rows)),
                    operand(&Type::Vector(size, "f32"))
                )
            }
            (_, &Type::Vector(columns, _), 6) => {
                format!(
                    "{} * {}",
                    operand(&Type::Vector(size, "f32")),
                    operand(&Type::Matrix(columns, size))
                )
            }
            _ => format!("{a} {} {b}", self.pick(&["+", "-", "*"])),
        };
        if kind == "f32" {
            format!("clamp({text}, {ty}(-50.0), {ty}(50.0))")
        } else {
            text
        }
    }
}
