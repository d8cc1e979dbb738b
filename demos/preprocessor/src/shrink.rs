//! Makes the labs' bundle smaller, since a lab's first frame waits for it.

use std::fs;
use std::path::Path;

use anyhow::Result;
use regex::{Captures, Regex};

/// Each import's name ends in a hash, which no compression can shorten, and is in both files. A number will do.
pub fn number_imports(wasm: &Path, script: &Path) -> Result<()> {
    let hashed = Regex::new(r"\b__wbg_\w+_[0-9a-f]{16}\b")?;
    let mut module = walrus::ModuleConfig::new()
        .generate_producers_section(false)
        .parse_file(wasm)?;
    let mut names = Vec::new();
    for import in module
        .imports
        .iter_mut()
        .filter(|import| hashed.is_match(&import.name))
    {
        names.push(std::mem::replace(
            &mut import.name,
            format!("i{}", names.len()),
        ));
    }
    let number = |found: &Captures| {
        names
            .iter()
            .position(|name| *name == found[0])
            .map_or_else(|| found[0].to_owned(), |at| format!("i{at}"))
    };
    fs::write(
        script,
        hashed
            .replace_all(&fs::read_to_string(script)?, number)
            .as_bytes(),
    )?;
    module.emit_wasm_file(wasm)
}
