//! The files of `shaders/`, built into the command, the starter and the tests.
//!
//! Nothing that `mdbook serve` builds may depend on this, or saving a shader would compile Rust.

use std::sync::{Arc, LazyLock};

use include_dir::{Dir, include_dir};
use wgsl::Library;

static SHADERS: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../shaders");

static LIBRARY: LazyLock<Arc<Library>> = LazyLock::new(|| {
    let library = Library::reflect(sources(&SHADERS));
    Arc::new(library.unwrap_or_else(|error| panic!("{error}")))
});

/// The book's shaders, as they were when this was compiled.
pub fn book() -> Arc<Library> {
    LIBRARY.clone()
}

/// The path and text of each file, in subfolders too.
fn sources(folder: &Dir) -> Vec<(String, String)> {
    let own = folder.files().filter_map(|file| {
        let path = file.path().to_string_lossy().into_owned();
        Some((path, file.contents_utf8()?.to_owned()))
    });
    own.chain(folder.dirs().flat_map(sources)).collect()
}
