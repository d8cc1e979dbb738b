//! The pictures that stand in for labs in print, without scripts, and while a lab loads.

use std::fs;
use std::path::Path;

use anyhow::{Result, ensure};
use scenes::demo::HEAD_START;
use scenes::suggest;

use crate::bundle::cargo;
use crate::lab_block::LabBlock;

/// From the site's root.
pub fn path(id: &str) -> String {
    format!("stills/{id}.jpg")
}

/// Every lab in the chapters under `folder`.
pub fn labs(folder: &Path) -> Result<Vec<LabBlock>> {
    crate::blocks_in(folder, "lab", &LabBlock::parse)
}

/// Remakes the stills of these labs, or of all if none is named, with `particle-lab shot`.
pub fn remake(root: &Path, ids: &[String]) -> Result<()> {
    let book = root.join("book");
    let labs = labs(&book)?;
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
            lab.settings.demo().name,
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
        let has_trails = lab.settings.demo().control("fade").is_ok();
        let frames = if has_trails || lab.settings.number(&HEAD_START) == 0.0 {
            "50"
        } else {
            "4"
        };
        shot.args(["--frames", frames, "--out"])
            .arg(book.join(path(&lab.id)));
        ensure!(
            shot.status()?.success(),
            "the still of `{}` could not be made",
            lab.id
        );
    }
    Ok(())
}
