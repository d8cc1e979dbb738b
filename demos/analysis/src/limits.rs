//! The limits that protect the parser, and a quick look over the text that enforces them.

use wgsl::token::tokens;

use crate::finding::Finding;

pub const MOST_SOURCE_BYTES: usize = 256 << 10;
/// Brackets of any kind, one inside another. It is WGSL's limit for braces, and the parser gives up
/// at 200.
const DEEPEST_BRACKETS: usize = 127;
/// Those, operators and `else` branches, one inside another. The parser recurses once for each.
const DEEPEST_NESTING: usize = 256;
const MOST_DECLARATIONS: usize = 1000;
/// Words and marks in one declaration. The parser's time grows with the square of a function's
/// length.
const MOST_TOKENS: usize = 30_000;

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

/// How deep the parser would be after some tokens.
#[derive(Default)]
struct Nesting {
    /// The brackets round the innermost one.
    outer: Vec<Level>,
    level: Level,
}

impl Nesting {
    fn read(&mut self, previous: &str, token: &str) {
        let Self { outer, level } = self;
        if previous == "}" && token != "else" {
            level.end_item();
        }
        match token {
            "(" | "[" => outer.push(std::mem::take(level)),
            "{" => {
                // A block is not inside the operators of its condition.
                let branches = level.branches;
                level.end_item();
                level.chain = branches;
                level.branches = branches;
                outer.push(std::mem::take(level));
            }
            "else" => {
                level.chain += 1;
                level.branches += 1;
            }
            "<" if previous == "array" => level.templates += 1,
            ")" | "]" | "}" => {
                level.end_item();
                let depth = level.deepest + 1;
                *level = outer.pop().unwrap_or_default();
                level.inner = level.inner.max(depth);
                level.chain += usize::from(token == "]");
            }
            ";" | "," => level.end_item(),
            "+" | "-" | "*" | "/" | "%" | "&" | "|" | "^" | "<" | ">" | "!" | "~" | "." => {
                level.chain += 1;
            }
            _ => {}
        }
    }

    fn brackets(&self) -> usize {
        self.outer.len() + self.level.templates
    }

    fn depth(&self) -> usize {
        self.outer.len() + self.level.chain + self.level.inner
    }
}

pub fn screen(text: &str) -> Result<(), Finding> {
    if text.len() > MOST_SOURCE_BYTES {
        let message = format!(
            "the source is over the limit of {} KiB",
            MOST_SOURCE_BYTES >> 10
        );
        return Err(Finding::compile(1, message));
    }
    let mut nesting = Nesting::default();
    let mut declarations = 0;
    let mut declaration_length = 0;
    let mut in_enable = false;
    let mut previous = "";
    for token in tokens(text) {
        nesting.read(previous, token.text);
        previous = token.text;
        declaration_length += 1;
        match token.text {
            "fn" | "const" | "var" | "struct" | "alias" | "override"
                if nesting.outer.is_empty() =>
            {
                declarations += 1;
                declaration_length = 0;
            }
            "enable" => in_enable = true,
            ";" => in_enable = false,
            "f16" | "subgroups" if in_enable => {
                return Err(Finding::unsupported(token.line, token.text));
            }
            _ => {}
        }
        let message = if nesting.brackets() > DEEPEST_BRACKETS {
            format!("brackets nest past the limit of {DEEPEST_BRACKETS}")
        } else if nesting.depth() > DEEPEST_NESTING {
            format!("brackets, operators or branches nest past the limit of {DEEPEST_NESTING}")
        } else if declarations > MOST_DECLARATIONS {
            format!("there are more declarations than the limit of {MOST_DECLARATIONS}")
        } else if declaration_length > MOST_TOKENS {
            format!("one declaration is over the limit of {MOST_TOKENS} words and marks")
        } else {
            continue;
        };
        return Err(Finding::compile(token.line, message));
    }
    Ok(())
}
