//! One of the book's files, as the reader's pieces are put into it.

use super::piece::{Piece, cut};

pub struct Merge {
    path: String,
    original: String,
    /// The old files that it has taken pieces from.
    sources: Vec<String>,
    notes: String,
    uses: Vec<String>,
    /// The first is the file's header.
    slots: Vec<Slot>,
    /// The slot that the last piece went into.
    latest: usize,
}

/// The place of one of the book's declarations.
#[derive(Default)]
struct Slot {
    name: Option<String>,
    /// Stays, whoever's declaration follows.
    heading: String,
    book: String,
    replacement: Option<String>,
    /// The reader's pieces that came next, and replace nothing.
    additions: String,
}

impl Merge {
    pub fn new(path: &str, text: &str) -> Self {
        let mut slots = vec![Slot::default()];
        for piece in cut(text) {
            let (heading, book) = piece.split_heading();
            slots.push(Slot {
                name: piece.name().map(str::to_owned),
                heading: heading.to_owned(),
                book: book.to_owned(),
                ..Slot::default()
            });
        }
        if let [header, first, ..] = slots.as_mut_slice() {
            header.heading = std::mem::take(&mut first.heading);
        }
        Self {
            path: path.to_owned(),
            original: text.to_owned(),
            sources: Vec::new(),
            notes: String::new(),
            uses: Vec::new(),
            slots,
            latest: 0,
        }
    }

    /// Says which old file the next pieces are from.
    pub fn begin(&mut self, source: &str) {
        if !self.sources.iter().any(|known| known == source) {
            self.sources.push(source.to_owned());
            self.latest = 0;
        }
    }

    /// Tells the reader something, in a comment at the top.
    pub fn note(&mut self, sentence: &str) {
        self.notes += &format!("// {sentence}\n");
    }

    pub fn add_use(&mut self, path: &str) {
        self.uses.push(path.to_owned());
    }

    /// Puts it in the place of the book's declaration of that name, if there is one.
    pub fn replace(&mut self, piece: Piece) {
        let name = piece.name();
        let has_name = |slot: &Slot| name.is_some() && slot.name.as_deref() == name;
        let Some(at) = self.slots.iter().position(has_name) else {
            return self.insert(piece.0);
        };
        self.latest = at;
        let slot = &mut self.slots[at];
        let text = piece.0.trim_start_matches('\n');
        let is_changed = !piece.has_same_code(Piece(&slot.book));
        if !is_changed && slot.book.contains(text.trim()) {
            return;
        }
        // Two old files may both declare it. The one that changes it wins.
        if slot.replacement.is_some() && !is_changed {
            self.comment_out(text);
        } else if let Some(earlier) = slot.replacement.replace(text.to_owned()) {
            self.comment_out(&earlier);
        }
    }

    /// Puts it after the last piece, or at the top.
    pub fn insert(&mut self, text: &str) {
        if !text.trim().is_empty() {
            push_lines(&mut self.slots[self.latest].additions, text);
        }
    }

    /// Keeps the text of a declaration that can no longer run, unless the book has the same.
    pub fn comment_out(&mut self, text: &str) {
        if self.original.contains(text.trim()) {
            return;
        }
        let mut comment = "\n// No longer used, as this is now declared elsewhere:\n".to_owned();
        for line in text.trim().lines() {
            comment += &format!("// {line}\n");
        }
        self.insert(&comment);
    }

    pub fn finish(mut self) -> String {
        let mut body = String::new();
        for (at, slot) in self.slots.iter().enumerate() {
            body += &slot.heading;
            push_lines(&mut body, slot.replacement.as_ref().unwrap_or(&slot.book));
            if at == 0 && !slot.additions.is_empty() {
                body += slot.additions.trim_start_matches('\n');
                body += "\n";
            } else {
                body += &slot.additions;
            }
        }
        if body == self.original && self.uses.is_empty() {
            return body;
        }

        let mut text = String::new();
        for source in self.sources.iter().filter(|source| **source != self.path) {
            text += &format!("// Your edit of {source} is now part of this file.\n");
        }
        text += &self.notes;
        if !self.uses.is_empty() {
            self.uses.dedup();
            text += &format!("// uses: {}\n", self.uses.join(" "));
        }
        text + &body
    }
}

/// Ends the last line, so that a comment on it cannot take in what follows.
fn push_lines(text: &mut String, lines: &str) {
    text.push_str(lines);
    if !lines.is_empty() && !lines.ends_with('\n') {
        text.push('\n');
    }
}
