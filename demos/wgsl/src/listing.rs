//! A shader made of several files, and remarks about places in them.

use serde::{Deserialize, Serialize};
use text::normalised;

/// Files in the order that they are joined.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Listing {
    files: Vec<(String, String)>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Remark {
    pub kind: RemarkKind,
    pub file: String,
    /// Counted from 1.
    pub line: u32,
    /// The guilty part of that line, in the UTF-16 units that an editor counts, from 0.
    pub columns: [u32; 2],
    pub message: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum RemarkKind {
    /// The code does not compile.
    Compile,
    /// Any other fault, in a few words for the reader, such as `race`.
    Labelled(String),
}

impl RemarkKind {
    pub fn labelled(label: &str) -> Self {
        Self::Labelled(label.to_owned())
    }
}

impl Listing {
    pub fn new<'a>(files: impl IntoIterator<Item = (&'a str, &'a str)>) -> Self {
        let mut listing = Self::default();
        for (path, text) in files {
            listing.push(path, text);
        }
        listing
    }

    pub fn push(&mut self, path: &str, text: &str) {
        let mut text = normalised(text);
        // Even an empty file has a line, so that a remark can be placed in it.
        if !text.ends_with('\n') {
            text.push('\n');
        }
        self.files.push((path.to_owned(), text));
    }

    /// The path and text of each.
    pub fn files(&self) -> &[(String, String)] {
        &self.files
    }

    pub fn source(&self) -> String {
        self.files.iter().map(|(_, text)| text.as_str()).collect()
    }

    /// The file, the line in it, and its text, for a line of the source.
    /// Past the end means the last.
    fn find(&self, line: u32) -> (&str, u32, &str) {
        let mut found = ("", 1, "");
        let mut passed = 0;
        for (path, text) in &self.files {
            for (number, text) in (1..).zip(text.lines()) {
                found = (path, number, text);
                passed += 1;
                if passed >= line {
                    return found;
                }
            }
        }
        found
    }

    /// The file and the line in it, for a line of the source.
    pub fn place(&self, line: u32) -> (&str, u32) {
        let (file, line, _) = self.find(line);
        (file, line)
    }

    /// Takes a line of the source and, if known, the guilty bytes of it.
    /// Lines that the message names are renumbered too.
    pub fn remark(
        &self,
        kind: RemarkKind,
        line: u32,
        bytes: Option<[u32; 2]>,
        message: &str,
    ) -> Remark {
        let (file, line, text) = self.find(line);
        let trimmed = [text.len() - text.trim_start().len(), text.len()];
        let columns = bytes.map_or(trimmed, |bytes| bytes.map(|byte| byte as usize));
        let units = |byte: usize| {
            text[..text.floor_char_boundary(byte)]
                .encode_utf16()
                .count() as u32
        };
        Remark {
            kind,
            file: file.to_owned(),
            line,
            columns: columns.map(units),
            message: rename_lines(message, |line| match self.find(line) {
                (other, line, _) if other == file => format!("on line {line}"),
                (other, line, _) => format!("on line {line} of {other}"),
            }),
        }
    }
}

/// Replaces each `on line N` in one of the checker's messages.
pub fn rename_lines(message: &str, name: impl Fn(u32) -> String) -> String {
    let mut parts = message.split("on line ");
    let mut renamed = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let rest = part.trim_start_matches(|character: char| character.is_ascii_digit());
        let digits = &part[..part.len() - rest.len()];
        match digits.parse() {
            Ok(line) => renamed += &name(line),
            // A message may quote the reader's own words.
            Err(_) => renamed += &format!("on line {digits}"),
        }
        renamed += rest;
    }
    renamed
}
