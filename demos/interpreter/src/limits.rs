//! The interpreter's limits, and a quick look over the text that enforces those which protect the parser.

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
pub const DEEPEST_CALLS: usize = 64;
/// Blocks, with every call written out. Compiling recurses once for each, and a worker's stack is small.
pub const DEEPEST_BLOCKS: usize = 300;
/// The same for operators and names, with every override written out.
pub const DEEPEST_OVERRIDES: usize = 300;

/// How large a compiled kernel may be.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SizeLimits {
    /// Calls are inlined, so this counts a function once for each place that calls it.
    pub instructions: usize,
    /// An invocation's own arrays and structs.
    pub private_bytes: u32,
}

impl SizeLimits {
    pub const INTERPRETER: Self = Self {
        instructions: 200_000,
        private_bytes: 64 << 10,
    };
    /// A GPU's compiler cannot be interrupted, and its time grows faster than the kernel does.
    /// The bytes are all that WGSL promises.
    pub const GPU: Self = Self {
        instructions: 10_000,
        private_bytes: 8 << 10,
    };
}

// WebGPU's default limits.
pub const MOST_WORKGROUP_BYTES: u32 = 16 << 10;
pub const MOST_LANES: u32 = 256;
pub const MOST_LANES_IN_Z: u32 = 64;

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
