//! Names a line of a file in one word, so that a guard on the GPU can say which loop it stopped.

use wgsl::{File, Library};

const LINE_BITS: u32 = 20;

pub struct Site<'a> {
    pub file: &'a File,
    /// Counted from 1, so no site's word is 0.
    pub line: u32,
}

impl<'a> Site<'a> {
    pub fn word(library: &Library, path: &str, line: u32) -> u32 {
        let position = library.files().iter().position(|file| file.path == path);
        (position.unwrap_or(0) as u32) << LINE_BITS | line
    }

    pub fn from_word(library: &'a Library, word: u32) -> Option<Self> {
        let file = library.files().get((word >> LINE_BITS) as usize)?;
        Some(Self {
            file,
            line: word % (1 << LINE_BITS),
        })
    }
}
