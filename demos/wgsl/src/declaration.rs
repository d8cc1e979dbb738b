//! Cuts a file into its top-level declarations, and finds what each one refers to.

use text::suggest::Unknown;

use crate::token::{Token, tokens};

/// A function, a type, a constant or a variable, with the comments above it.
#[derive(Clone, Debug)]
pub struct Declaration<'a> {
    /// `None` for a directive, an assertion, the comments that end a file, or nonsense.
    pub name: Option<&'a str>,
    /// Everything since the declaration before. A file is the texts of its declarations, joined.
    pub text: &'a str,
    tokens: Vec<Token<'a>>,
}

/// The line on which the declaration of `name` starts, with the comments above it.
pub fn line_of(source: &str, name: &str) -> Result<u32, Unknown> {
    let all = declarations(source);
    let line_breaks = |text: &str| text.matches('\n').count() as u32;
    let mut last_line = 1;
    for declaration in &all {
        last_line += line_breaks(declaration.text);
        if declaration.name == Some(name) {
            return Ok(last_line - line_breaks(declaration.text.trim_start()));
        }
    }
    let names = all.iter().filter_map(|declaration| declaration.name);
    Err(Unknown::among("declaration", name, names))
}

pub fn declarations(source: &str) -> Vec<Declaration<'_>> {
    let mut found = Vec::new();
    let mut pending = Vec::new();
    let mut start = 0;
    let mut depth = 0u32;
    for token in tokens(source) {
        pending.push(token);
        match token.text {
            "{" => depth += 1,
            "}" => depth = depth.saturating_sub(1),
            _ => {}
        }
        if depth == 0 && matches!(token.text, "}" | ";") {
            found.push(Declaration::new(
                &source[start..token.end],
                std::mem::take(&mut pending),
            ));
            start = token.end;
        }
    }
    found.push(Declaration::new(&source[start..], pending));
    found
}

/// The position of the name that the keyword at `keyword` declares.
fn name_position(tokens: &[Token], keyword: usize) -> Option<usize> {
    let mut at = keyword + 1;
    if tokens.get(at)?.text == "<" {
        at += tokens[at..].iter().position(|token| token.text == ">")? + 1;
    }
    tokens.get(at)?.is_word().then_some(at)
}

impl<'a> Declaration<'a> {
    fn new(text: &'a str, tokens: Vec<Token<'a>>) -> Self {
        let keywords = ["fn", "struct", "alias", "const", "override", "var"];
        let keyword = tokens
            .iter()
            .position(|token| keywords.contains(&token.text));
        let name = keyword.and_then(|keyword| name_position(&tokens, keyword));
        Self {
            name: name.map(|at| tokens[at].text),
            text,
            tokens,
        }
    }

    /// Whether the two differ only in comments and spacing.
    pub fn has_same_code(&self, other: &Declaration) -> bool {
        let other = other.tokens.iter().map(|token| token.text);
        self.tokens.iter().map(|token| token.text).eq(other)
    }

    /// The words in it that could name another top-level declaration.
    ///
    /// Members, parameters and locals must be left out. Otherwise a local called `light` would
    /// bring in the texture of that name, and the pipeline would ask for a binding it never uses.
    pub fn references(&self) -> Vec<Token<'a>> {
        let tokens = &self.tokens;
        let is_struct = tokens.iter().any(|token| token.text == "struct");
        let mut references = Vec::new();
        // Each with the depth of braces that it lasts for.
        let mut locals: Vec<(&str, i32)> = Vec::new();
        // A local is not in scope until its statement has ended.
        let mut declaring = None;
        let mut braces = 0;
        let mut brackets = 0;
        for (at, &token) in tokens.iter().enumerate() {
            let previous = at.checked_sub(1).map_or("", |before| tokens[before].text);
            let next = tokens.get(at + 1).map_or("", |after| after.text);
            match token.text {
                "(" => brackets += 1,
                ")" => brackets -= 1,
                "{" => braces += 1,
                "}" => {
                    braces -= 1;
                    locals.retain(|&(_, depth)| depth <= braces);
                }
                "let" | "var" | "const" if braces > 0 => declaring = name_position(tokens, at),
                ";" => {
                    // One in the brackets of a `for` belongs to the loop's body.
                    let depth = braces + i32::from(brackets > 0);
                    locals.extend(declaring.take().map(|name| (tokens[name].text, depth)));
                }
                _ if !token.is_word() || matches!(previous, "." | "@") => {}
                _ if declaring == Some(at) || (is_struct && next == ":") => {}
                parameter if braces == 0 && brackets > 0 && next == ":" => {
                    locals.push((parameter, 1));
                }
                word if braces > 0 && locals.iter().any(|&(local, _)| local == word) => {}
                _ => references.push(token),
            }
        }
        references
    }
}
