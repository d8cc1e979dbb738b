//! The book's shaders and programs: read on every build, and written out for the pages to fetch.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
use serde::Serialize;
use wgsl::Library;

const FOLDER: &str = "generated/shaders";

pub fn read(root: &Path) -> Result<Arc<Library>> {
    Ok(Arc::new(Library::read(&root.join("shaders"))?))
}

pub struct Download {
    /// From the site's root. It follows the contents, so no cache is stale.
    pub path: String,
    bytes: Vec<u8>,
}

impl Download {
    pub fn of(value: &impl Serialize) -> Self {
        let bytes = protocol::encode(value);
        let mut hasher = DefaultHasher::new();
        bytes.hash(&mut hasher);
        let path = format!("{FOLDER}/{:016x}.bin", hasher.finish());
        Self { path, bytes }
    }
}

/// Leaves just these in the folder, and touches none that is there already.
pub fn write(downloads: &[Download], source: &Path) -> Result<()> {
    fs::create_dir_all(source.join(FOLDER))?;
    for entry in fs::read_dir(source.join(FOLDER))? {
        let path = entry?.path();
        if !downloads
            .iter()
            .any(|download| path.ends_with(&download.path))
        {
            fs::remove_file(path)?;
        }
    }
    for Download { path, bytes } in downloads {
        if !source.join(path).exists() {
            fs::write(source.join(path), bytes)?;
        }
    }
    Ok(())
}
