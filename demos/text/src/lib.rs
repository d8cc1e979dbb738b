//! Names and numbers, as people type and read them.

mod name;
pub mod number;
pub mod suggest;

pub use name::Name;

/// Text as an editor holds it: no byte-order mark, and one kind of line ending.
pub fn normalised(text: &str) -> String {
    text.trim_start_matches('\u{feff}')
        .replace("\r\n", "\n")
        .replace('\r', "\n")
}
