//! Finds a chapter's fenced code blocks.

use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TagEnd};

/// A fenced code block.
pub struct Fence {
    pub language: String,
    pub whole: Range<usize>,
    pub body: Range<usize>,
}

pub fn fences(markdown: &str) -> Vec<Fence> {
    let mut fences: Vec<Fence> = Vec::new();
    let mut open = false;
    for (event, range) in Parser::new(markdown).into_offset_iter() {
        match (event, fences.last_mut()) {
            (Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))), _) => {
                let language = info.split([',', ' ']).next().unwrap_or_default().to_owned();
                fences.push(Fence {
                    language,
                    body: range.start..range.start,
                    whole: range,
                });
                open = true;
            }
            (Event::Text(_), Some(fence)) if open => {
                fence.body = if fence.body.is_empty() {
                    range
                } else {
                    fence.body.start..range.end
                };
            }
            (Event::End(TagEnd::CodeBlock), _) => open = false,
            _ => {}
        }
    }
    fences
}
