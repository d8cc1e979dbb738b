//! Finds the blocks of one kind, in a chapter or in the whole book.

use std::fs;
use std::path::Path;
use std::sync::Arc;

use anyhow::anyhow;
use wgsl::Library;

use crate::edit::Problem;
use crate::fence::fences;
use crate::lab_block::LabBlock;
use crate::playground;

/// Every block of one kind in the chapters under `folder`.
pub fn blocks_in<T>(
    folder: &Path,
    kind: &str,
    parse: &dyn Fn(&str) -> Result<T, Problem>,
) -> anyhow::Result<Vec<T>> {
    let mut found = Vec::new();
    for entry in walkdir::WalkDir::new(folder).sort_by_file_name() {
        let path = entry?.into_path();
        if path.extension().is_none_or(|extension| extension != "md") {
            continue;
        }
        let markdown = playground::expand(&fs::read_to_string(&path)?);
        for fence in fences(&markdown) {
            if fence.language == kind {
                let start = fence.body.start;
                let block = parse(&markdown[fence.body])
                    .map_err(|problem| anyhow!(problem.shifted(start).in_file(&path, &markdown)))?;
                found.push(block);
            }
        }
    }
    Ok(found)
}

/// The labs of one chapter, in order.
pub fn labs_in(markdown: &str, library: &Arc<Library>) -> Result<Vec<LabBlock>, Problem> {
    let markdown = playground::expand(markdown);
    let labs = fences(&markdown)
        .into_iter()
        .filter(|fence| fence.language == "lab");
    labs.map(|fence| LabBlock::parse(&markdown[fence.body], library))
        .collect()
}
