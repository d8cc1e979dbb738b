//! The book's shaders, which the page has downloaded.

use std::sync::{Arc, OnceLock};

use wgsl::Library;

static BOOK: OnceLock<Arc<Library>> = OnceLock::new();

pub fn set(bytes: &[u8]) {
    BOOK.get_or_init(|| protocol::decode(bytes));
}

pub fn book() -> &'static Arc<Library> {
    BOOK.get().expect("`start` is called first")
}

/// Empty for a file that the book no longer has. The reader's version of it still opens.
pub fn text(path: &str) -> &'static str {
    book().get(path).map_or("", |file| &file.text)
}
