//! Writes the service worker, with the files that it must keep and a version that follows their
//! contents.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;

use anyhow::Result;
use walkdir::WalkDir;

/// No page loads these.
const BENCHMARK: [&str; 2] = ["bench.js", "bench_bg.wasm"];

/// `pages` holds each chapter's address and text.
pub fn write_worker(root: &Path, source: &Path, pages: &[(String, String)]) -> Result<()> {
    let mut version = DefaultHasher::new();
    pages.hash(&mut version);
    let mut files = ["index.html", "print.html", "toc.html"]
        .map(str::to_owned)
        .to_vec();
    files.extend(pages.iter().map(|(address, _)| address.clone()));

    // mdBook copies the first two as they are. It renames the others, so the worker finds those for
    // itself.
    let folders = [
        source.join("generated"),
        source.join("stills"),
        root.join("demos/web"),
        root.join("demos/editor/css"),
    ];
    for entry in folders
        .iter()
        .flat_map(|folder| WalkDir::new(folder).sort_by_file_name())
    {
        let path = entry?.into_path();
        if path.is_file() && !BENCHMARK.iter().any(|file| path.ends_with(file)) {
            fs::read(&path)?.hash(&mut version);
            if let Ok(own) = path.strip_prefix(source) {
                files.push(own.to_string_lossy().replace('\\', "/"));
            }
        }
    }
    fs::read(root.join("book.toml"))?.hash(&mut version);

    let book =
        serde_json::json!({ "version": format!("{:016x}", version.finish()), "files": files });
    let script = fs::read_to_string(root.join("demos/web/offline/offline.js"))?;
    Ok(fs::write(
        source.join("offline.js"),
        format!("const BOOK = {book};\n{script}"),
    )?)
}
