//! The book's shaders: read and checked on every build, and written out for the pages to fetch.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
use wgsl::Library;

pub fn read(root: &Path) -> Result<Arc<Library>> {
    Ok(Arc::new(Library::read(&root.join("shaders"))?))
}

/// Returns the file's path from the site's root. Its name follows its contents, so no cache is
/// stale.
pub fn write(library: &Library, source: &Path) -> Result<String> {
    let bytes = protocol::encode(library);
    let mut hasher = DefaultHasher::new();
    bytes.hash(&mut hasher);
    let path = format!("generated/shaders/{:016x}.bin", hasher.finish());
    if !source.join(&path).exists() {
        let folder = source.join("generated/shaders");
        if folder.exists() {
            fs::remove_dir_all(&folder)?;
        }
        fs::create_dir_all(&folder)?;
        fs::write(source.join(&path), bytes)?;
    }
    Ok(path)
}
