//! Typesets TeX with mdbook-katex's scanner and options.
//! Its own preprocessor only warns about bad TeX.

use std::collections::HashMap;

use mdbook_katex::cfg::KatexConfig;
use mdbook_katex::scan::{Event, Scan};

use crate::edit::{Edit, Problem};

pub fn typeset_all(markdown: &str) -> Vec<Edit> {
    let config = KatexConfig {
        output: "htmlAndMathml".to_owned(),
        ..KatexConfig::default()
    };
    let (inline, display) = config.build_opts_from_macros(HashMap::new());
    let mut edits = Vec::new();
    let mut begin = 0;
    for event in Scan::new(markdown, &config.block_delimiter, &config.inline_delimiter) {
        let (end, options, delimiter) = match event {
            Event::Begin(at) => {
                begin = at;
                continue;
            }
            Event::TextEnd(_) => continue,
            Event::InlineEnd(end) => (end, &inline, &config.inline_delimiter),
            Event::BlockEnd(end) => (end, &display, &config.block_delimiter),
        };
        match katex::render_with_opts(&markdown[begin..end], options) {
            Ok(html) => {
                let with_delimiters = begin - delimiter.left.len()..end + delimiter.right.len();
                edits.push(Ok((with_delimiters, inert(&html))));
            }
            Err(error) => {
                let message = format!("bad TeX: {}", explanation(&error.to_string()));
                edits.push(Err(Problem::new(begin, message)));
            }
        }
    }
    edits
}

/// KaTeX's own words, without the JavaScript engine's wrapping.
fn explanation(error: &str) -> &str {
    match error.split_once("KaTeX parse error: ") {
        Some((_, cause)) => cause.trim_end_matches(['"', ')']),
        None => error,
    }
}

/// The HTML goes back through Markdown, which must not find emphasis, links or table cells in it.
fn inert(html: &str) -> String {
    let escape = |character: char| match character {
        '\n' => " ".to_owned(),
        '*' | '_' | '\\' | '[' | ']' | '|' | '`' | '~' => format!("&#{};", u32::from(character)),
        _ => character.to_string(),
    };
    html.chars().map(escape).collect()
}
