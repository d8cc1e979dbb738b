//! Finds where names are declared, in a source that may not parse.

use super::text::{Text, among};

/// Whether this token is the name in a declaration. A struct's members count too.
pub fn is_declared_at(text: &Text, at: usize) -> bool {
    let follows_var = || {
        text.partner(at.wrapping_sub(1))
            .is_some_and(|opener| text.before(opener) == "var")
    };
    let is_typed = text.word(at + 1) == ":" && text.before(at) != "case";
    text.is_name(at)
        && (among(text.before(at), "let var const override fn struct alias")
            || follows_var()
            || is_typed)
}

/// The position of a name that follows one of these keywords.
pub fn global(text: &Text, name: &str, keywords: &str) -> Option<usize> {
    (0..text.len()).find(|&at| text.word(at) == name && among(text.before(at), keywords))
}

/// The declarations that could be meant at a token: its own function's, the nearest first, and then
/// the module's.
pub fn declarations_near(text: &Text, at: usize) -> impl Iterator<Item = usize> {
    let own = text.enclosing_declaration(at);
    let globals = text.outermost(0..text.len());
    (own.start..at)
        .rev()
        .chain(globals)
        .filter(|&at| is_declared_at(text, at))
}

/// Where the name at this token was declared.
pub fn declaration(text: &Text, at: usize) -> Option<usize> {
    declarations_near(text, at).find(|&declared| text.word(declared) == text.word(at))
}

/// The positions of the names of a struct's members.
pub fn members(text: &Text, name: &str) -> Vec<usize> {
    let Some(name) = global(text, name, "struct") else {
        return Vec::new();
    };
    (name + 2..text.past(name + 1))
        .filter(|&at| text.word(at + 1) == ":")
        .collect()
}
