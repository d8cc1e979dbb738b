//! Markdown inside a block, with the same numbers and maths as a chapter's.

use std::path::Path;
use std::sync::Arc;

use maud::{Markup, PreEscaped};
use pulldown_cmark::{Parser, html};
use wgsl::Library;

use crate::block::Text;
use crate::edit::{Problem, apply};
use crate::{directive, maths};

pub fn render(text: &Text, library: &Arc<Library>) -> Result<Markup, Problem> {
    let markdown = text.get_ref();
    let mut edits = maths::typeset_all(markdown);
    edits.extend(directive::expand_all(markdown, Path::new(""), library));
    let expanded = apply(markdown, edits)
        .map_err(|mut problems| problems.remove(0).shifted(text.span().start))?;
    let mut rendered = String::new();
    html::push_html(&mut rendered, Parser::new(&expanded));
    Ok(PreEscaped(rendered))
}

/// The same without the paragraph round it.
pub fn render_line(text: &Text, library: &Arc<Library>) -> Result<Markup, Problem> {
    let paragraph = render(text, library)?.into_string();
    Ok(PreEscaped(
        paragraph
            .trim_end()
            .trim_start_matches("<p>")
            .trim_end_matches("</p>")
            .to_owned(),
    ))
}
