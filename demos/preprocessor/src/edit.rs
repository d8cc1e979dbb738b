//! Replacements in a chapter's text, and the mistakes that are found instead.

use std::ops::Range;
use std::path::Path;

/// A mistake, at a byte offset in the text being read.
#[derive(Debug)]
pub struct Problem {
    pub at: usize,
    pub message: String,
}

impl Problem {
    pub(crate) fn new(at: usize, message: impl ToString) -> Self {
        Self {
            at,
            message: message.to_string(),
        }
    }

    pub(crate) fn shifted(self, by: usize) -> Self {
        Self {
            at: self.at + by,
            ..self
        }
    }

    pub(crate) fn in_file(&self, file: &Path, markdown: &str) -> String {
        let before = &markdown[..markdown.floor_char_boundary(self.at)];
        let line = before.matches('\n').count() + 1;
        format!("{}:{line}: {}", file.display(), self.message)
    }
}

/// Text to put in place of a range of the chapter.
pub type Edit = Result<(Range<usize>, String), Problem>;

/// The text with every replacement made, or else every mistake, in order.
pub fn apply(markdown: &str, edits: Vec<Edit>) -> Result<String, Vec<Problem>> {
    let mut changes = Vec::new();
    let mut problems = Vec::new();
    for edit in edits {
        match edit {
            Ok(change) => changes.push(change),
            Err(problem) => problems.push(problem),
        }
    }
    changes.sort_by_key(|(range, _)| range.start);
    let mut expanded = String::new();
    let mut copied = 0;
    for (range, text) in changes {
        if let Some(between) = markdown.get(copied..range.start) {
            expanded += between;
            expanded += &text;
        } else {
            let message = "a figure or button cannot go inside maths";
            problems.push(Problem::new(range.start, message));
        }
        copied = copied.max(range.end);
    }
    if !problems.is_empty() {
        problems.sort_by_key(|problem| problem.at);
        return Err(problems);
    }
    Ok(expanded + &markdown[copied..])
}
