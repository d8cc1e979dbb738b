//! The limits that protect the parser, and a quick look over the text that enforces them.

use wgsl::token::{Token, tokens};

use crate::finding::Finding;

pub const MOST_SOURCE_BYTES: usize = 256 << 10;
/// Brackets of any kind, one inside another. It is WGSL's limit for braces, and the parser gives up at 200.
pub const DEEPEST_BRACKETS: usize = 127;
/// Those, operators and `else` branches, one inside another. The parser recurses once for each.
pub const DEEPEST_NESTING: usize = 256;
pub const MOST_DECLARATIONS: usize = 1000;
/// Words and marks in one declaration. The parser's time grows with the square of a function's length.
pub const MOST_TOKENS: usize = 30_000;

/// One open bracket.
#[derive(Default)]
struct Level {
    /// Operators since the last comma or statement, and the `else`s among them.
    chain: usize,
    branches: usize,
    /// The `array<`s since then, which open a bracket too.
    templates: usize,
    /// The depth of the deepest bracket closed since then.
    inner: usize,
    /// The greatest sum of those two before then.
    deepest: usize,
}

impl Level {
    fn end_item(&mut self) {
        *self = Self {
            deepest: self.deepest.max(self.chain + self.inner),
            ..Self::default()
        };
    }
}

pub fn screen(text: &str) -> Result<(), Finding> {
    if text.len() > MOST_SOURCE_BYTES {
        return Err(Finding::compile(
            1,
            format!(
                "the source is over the limit of {} KiB",
                MOST_SOURCE_BYTES >> 10
            ),
        ));
    }
    let (mut outer, mut level) = (Vec::<Level>::new(), Level::default());
    let (mut declarations, mut previous, mut enabling) = (0, "", false);
    let mut length = 0;
    for Token {
        line, text: token, ..
    } in tokens(text)
    {
        length += 1;
        if previous == "}" && token != "else" {
            level.end_item();
        }
        match token {
            "(" | "[" => outer.push(std::mem::take(&mut level)),
            "{" => {
                // A block is not inside the operators of its condition.
                let branches = level.branches;
                level.end_item();
                (level.chain, level.branches) = (branches, branches);
                outer.push(std::mem::take(&mut level));
            }
            "else" => (level.chain, level.branches) = (level.chain + 1, level.branches + 1),
            "<" if previous == "array" => level.templates += 1,
            ")" | "]" | "}" => {
                level.end_item();
                let depth = level.deepest + 1;
                level = outer.pop().unwrap_or_default();
                level.inner = level.inner.max(depth);
                level.chain += usize::from(token == "]");
            }
            ";" | "," => level.end_item(),
            "+" | "-" | "*" | "/" | "%" | "&" | "|" | "^" | "<" | ">" | "!" | "~" | "." => {
                level.chain += 1
            }
            "fn" | "const" | "var" | "struct" | "alias" | "override" if outer.is_empty() => {
                (declarations, length) = (declarations + 1, 0)
            }
            "f16" if enabling => return Err(Finding::unsupported(line, "f16")),
            "subgroups" if enabling => return Err(Finding::unsupported(line, "subgroups")),
            _ => {}
        }
        if outer.len() + level.templates > DEEPEST_BRACKETS {
            return Err(Finding::compile(
                line,
                format!("brackets nest past the limit of {DEEPEST_BRACKETS}"),
            ));
        }
        if outer.len() + level.chain + level.inner > DEEPEST_NESTING {
            return Err(Finding::compile(
                line,
                format!("brackets, operators or branches nest past the limit of {DEEPEST_NESTING}"),
            ));
        }
        if declarations > MOST_DECLARATIONS {
            return Err(Finding::compile(
                line,
                format!("there are more declarations than the limit of {MOST_DECLARATIONS}"),
            ));
        }
        if length > MOST_TOKENS {
            return Err(Finding::compile(
                line,
                format!("one declaration is over the limit of {MOST_TOKENS} words and marks"),
            ));
        }
        enabling = token == "enable" || (enabling && token != ";");
        previous = token;
    }
    Ok(())
}
