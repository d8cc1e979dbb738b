//! What the TOML of `lab`, `exercise` and `question` blocks has in common.

use std::collections::BTreeMap;

use serde::Deserialize;
use text::suggest;
use toml::{Spanned, Value};

use crate::edit::Problem;

pub type Text = Spanned<String>;

/// Places an error at the text that caused it.
pub fn at<T, E: ToString>(text: &Text, outcome: Result<T, E>) -> Result<T, Problem> {
    outcome.map_err(|error| Problem::new(text.span().start, error))
}

/// Reads a block that may have only these keys.
pub fn read<'a, T: Deserialize<'a>>(
    text: &'a str,
    key_kind: &'static str,
    keys: &[&'static str],
) -> Result<T, Problem> {
    let placed = |error: toml::de::Error| {
        Problem::new(error.span().map_or(0, |span| span.start), error.message())
    };
    let table: BTreeMap<Text, Value> = toml::from_str(text).map_err(placed)?;
    for key in table.keys() {
        let known = suggest::position(key_kind, key.get_ref(), keys.iter().copied());
        at(key, known)?;
    }
    toml::from_str(text).map_err(placed)
}

pub fn id(written: &Text) -> Result<String, Problem> {
    let id = written.get_ref();
    let is_allowed = |byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-');
    if id.is_empty() || !id.bytes().all(is_allowed) {
        let message = "an id is made of lower-case letters, digits and hyphens";
        return Err(Problem::new(written.span().start, message));
    }
    Ok(id.clone())
}

/// The picture that stands in for the lab with this id, from the site's root.
pub fn still_path(id: &str) -> String {
    format!("stills/{id}.jpg")
}
