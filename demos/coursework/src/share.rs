//! Edited files, packed into the `#code=` of a link.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use wgsl::Files;

use text::normalised;

/// The first character of the code, which says how the rest is packed.
const VERSION: char = '1';
const LARGEST: usize = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum BadCode {
    #[error("The code in this link was made by another version of this book.")]
    Version,
    #[error("The code in this link is damaged, cut short or too long. Ask for the link again.")]
    Damaged,
}

pub fn pack(files: &Files) -> String {
    let json = serde_json::to_vec(files).expect("plain data");
    format!(
        "{VERSION}{}",
        URL_SAFE_NO_PAD.encode(miniz_oxide::deflate::compress_to_vec_zlib(&json, 9))
    )
}

pub fn unpack(code: &str) -> Result<Files, BadCode> {
    // A link in a sentence often takes the sentence's punctuation with it.
    let code = code.trim_end_matches(['.', ',', ')', ';', '=']);
    let packed = code.strip_prefix(VERSION).ok_or(if code.is_empty() {
        BadCode::Damaged
    } else {
        BadCode::Version
    })?;
    let read = || {
        let bytes = URL_SAFE_NO_PAD.decode(packed).ok()?;
        let json = miniz_oxide::inflate::decompress_to_vec_zlib_with_limit(&bytes, LARGEST).ok()?;
        serde_json::from_slice::<Files>(&json).ok()
    };
    let files = read().ok_or(BadCode::Damaged)?;
    Ok(files
        .into_iter()
        .map(|(path, text)| (path, normalised(&text)))
        .collect())
}

/// Names one version of an entry's code. Changes to a link's code are kept under it, apart from the reader's own.
pub fn entry_id(lab: &str, files: &Files) -> String {
    let json = serde_json::to_vec(files).expect("plain data");
    // The name is stored, so the hash must be one that never changes.
    format!(
        "{lab}@{:016x}",
        const_fnv1a_hash::fnv1a_hash_64(&json, None)
    )
}
