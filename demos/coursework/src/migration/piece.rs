//! Cuts a file into pieces that can be moved about, even if it is half typed.

use std::collections::BTreeMap;

use wgsl::declaration::declarations;
use wgsl::token::tokens;

/// From each old name to the new.
pub type Renames<'a> = BTreeMap<&'a str, String>;

/// One declaration, with the comments above it and the one at the end of its last line.
/// It may also be only comments, or code that declares nothing.
#[derive(Clone, Copy)]
pub struct Piece<'a>(pub &'a str);

/// The pieces, joined, are the source.
pub fn cut(source: &str) -> Vec<Piece<'_>> {
    let mut texts: Vec<&str> = declarations(source).iter().map(|one| one.text).collect();
    // A brace that is never closed swallows the rest of the file.
    // There, a brace at the start of a line is taken to end a declaration.
    if let Some(rest) = texts.pop_if(|last| tokens(last).next().is_some()) {
        let mut start = 0;
        let closing = tokens(rest).filter(|token| rest[..token.end].ends_with("\n}"));
        for end in closing.map(|token| token.end).chain([rest.len()]) {
            texts.extend(declarations(&rest[start..end]).iter().map(|one| one.text));
            start = end;
        }
    }

    let mut pieces = Vec::new();
    let mut start = 0;
    let mut code_end = 0;
    for text in texts {
        code_end += text.len();
        let end = code_end + line_ending(&source[code_end..]).len();
        if start < end {
            pieces.push(Piece(&source[start..end]));
            start = end;
        }
    }
    pieces
}

/// The first line of `text`, if it holds no code.
fn line_ending(text: &str) -> &str {
    if text.trim_start_matches([' ', '\t']).starts_with("//") || text.starts_with('\n') {
        text.split_inclusive('\n').next().unwrap_or_default()
    } else {
        ""
    }
}

/// Every name that a file declares.
pub fn names(source: &str) -> impl Iterator<Item = &str> {
    cut(source).into_iter().filter_map(Piece::name)
}

impl<'a> Piece<'a> {
    pub fn name(self) -> Option<&'a str> {
        declarations(self.0).first()?.name
    }

    /// Whether the two differ only in comments and spacing.
    pub fn has_same_code(self, other: Piece) -> bool {
        let other = tokens(other.0).map(|token| token.text);
        tokens(self.0).map(|token| token.text).eq(other)
    }

    /// Comments, members and locals keep their words.
    pub fn renamed(self, renames: &Renames) -> String {
        let mut renamed = String::new();
        let mut copied = 0;
        for token in declarations(self.0).iter().flat_map(|one| one.references()) {
            if let Some(new) = renames.get(token.text) {
                renamed.push_str(&self.0[copied..token.end - token.text.len()]);
                renamed.push_str(new);
                copied = token.end;
            }
        }
        renamed + &self.0[copied..]
    }

    /// Splits off the lines that are about the file or a section of it, not this declaration:
    /// those up to the last blank line, `// uses:` line or `// flags:` line above its code.
    pub fn split_heading(self) -> (&'a str, &'a str) {
        let mut heading = 0;
        let mut read = 0;
        for line in self.0.split_inclusive('\n') {
            read += line.len();
            let is_header = line.starts_with("// uses:") || line.starts_with("// flags:");
            if is_header || line.trim().is_empty() {
                heading = read;
            } else if !line.starts_with("//") {
                break;
            }
        }
        self.0.split_at(heading)
    }
}
