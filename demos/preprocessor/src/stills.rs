//! The pictures that stand in for labs in print, without scripts, and while a lab loads.

use std::fs;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, ensure};
use lab::standard::HEAD_START;
use text::suggest;
use wgsl::Library;

use crate::block::still_path;
use crate::bundle::cargo;
use crate::lab_block::LabBlock;

/// Every lab in the chapters under `folder`.
pub fn labs(folder: &Path, library: &Arc<Library>) -> Result<Vec<LabBlock>> {
    crate::book::blocks_in(folder, "lab", &|text| LabBlock::parse(text, library))
}

/// Remakes the stills of these labs, or of all if none is named, with `particle-lab shot`.
pub fn remake(root: &Path, ids: &[String]) -> Result<()> {
    let book = root.join("book");
    let labs = labs(&book, &crate::shaders::read(root)?)?;
    for id in ids {
        suggest::position("lab", id, labs.iter().map(|lab| lab.id.as_str()))?;
    }
    fs::create_dir_all(book.join("stills"))?;
    for lab in labs
        .iter()
        .filter(|lab| ids.is_empty() || ids.contains(&lab.id))
    {
        let mut shot = cargo(root);
        shot.args([
            "run",
            "--quiet",
            "--package",
            "particle-lab",
            "--",
            "shot",
            &lab.demo.name,
        ]);
        // The shapes that `lab.css` gives a canvas with and without a diagram below it.
        shot.args([
            "--size",
            if lab.diagram.is_some() && !lab.id.starts_with("play-") {
                "750x300"
            } else {
                "750x422"
            },
        ]);
        shot.args(lab.ranges.iter().flat_map(|range| ["--range", range]));
        shot.args(
            lab.start()
                .split_terminator('&')
                .flat_map(|value| ["--set", value]),
        );
        // Trails need some frames to grow. Other demos have only to start, if they had no head start.
        let has_trails = lab.settings.control("fade").is_ok();
        let frames = if has_trails || lab.settings.number(&HEAD_START) == 0.0 {
            "50"
        } else {
            "4"
        };
        shot.args(["--frames", frames, "--out"])
            .arg(book.join(still_path(&lab.id)));
        ensure!(
            shot.status()?.success(),
            "the still of `{}` could not be made",
            lab.id
        );
    }
    Ok(())
}
