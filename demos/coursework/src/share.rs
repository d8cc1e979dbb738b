//! Edited files, packed into the `#code=` of a link.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use text::normalised;
use wgsl::{Files, Library};

use crate::migration::migrate;

/// The first character of the code, which says how the rest is packed.
const VERSION: char = '2';
/// Packed in the same way, but with edits of the shader files that have since been merged.
const OLD_FILES_VERSION: char = '1';
const LARGEST: usize = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum BadCode {
    #[error("The code in this link was made by another version of this book.")]
    Version,
    #[error("The code in this link is damaged, cut short or too long. Ask for the link again.")]
    Damaged,
}

#[derive(Debug, PartialEq)]
pub struct Link {
    pub files: Files,
    /// The files before any migration.
    as_packed: Files,
}

impl Link {
    /// Where changes to its code are stored, apart from the reader's own draft for that lab.
    /// It stays the same from one version of the book to the next.
    pub fn entry_id(&self, lab: &str) -> String {
        entry_id(lab, &self.as_packed)
    }
}

pub fn pack(files: &Files) -> String {
    let json = serde_json::to_vec(files).expect("plain data");
    let compressed = miniz_oxide::deflate::compress_to_vec_zlib(&json, 9);
    format!("{VERSION}{}", URL_SAFE_NO_PAD.encode(compressed))
}

/// `library` holds the book's shaders, into which an older link's edits are merged.
pub fn unpack(code: &str, library: &Library) -> Result<Link, BadCode> {
    // A link in a sentence often takes the sentence's punctuation with it.
    let mut code = code.trim_end_matches(['.', ',', ')', ';', '=']).chars();
    let version = code.next().ok_or(BadCode::Damaged)?;
    if version != VERSION && version != OLD_FILES_VERSION {
        return Err(BadCode::Version);
    }
    let as_packed = decode(code.as_str()).ok_or(BadCode::Damaged)?;
    let files = match version {
        OLD_FILES_VERSION => migrate(&as_packed, library),
        _ => as_packed.clone(),
    };
    Ok(Link { files, as_packed })
}

fn decode(packed: &str) -> Option<Files> {
    let bytes = URL_SAFE_NO_PAD.decode(packed).ok()?;
    let json = miniz_oxide::inflate::decompress_to_vec_zlib_with_limit(&bytes, LARGEST).ok()?;
    let mut files: Files = serde_json::from_slice(&json).ok()?;
    for text in files.values_mut() {
        *text = normalised(text);
    }
    Some(files)
}

/// Names one version of an entry's code.
pub(crate) fn entry_id(id: &str, files: &Files) -> String {
    let json = serde_json::to_vec(files).expect("plain data");
    // The name is stored, so the hash must be one that never changes.
    let hash = const_fnv1a_hash::fnv1a_hash_64(&json, None);
    format!("{id}@{hash:016x}")
}
