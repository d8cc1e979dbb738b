//! The pictures that stand in for labs in print, without scripts, and while a lab loads.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::sync::Arc;

use anyhow::{Result, ensure};
use lab::standard::HEAD_START;
use scenes::flow::controls::FADE;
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
    for lab in &labs {
        if ids.is_empty() || ids.contains(&lab.id) {
            let status = shot(root, lab)
                .arg(book.join(still_path(&lab.id)))
                .status()?;
            ensure!(
                status.success(),
                "the still of `{}` could not be made",
                lab.id
            );
        }
    }
    Ok(())
}

/// All but the picture's path.
fn shot(root: &Path, lab: &LabBlock) -> Command {
    let mut shot = cargo(root);
    shot.args(["run", "--quiet", "--package", "particle-lab", "--", "shot"]);
    match &lab.program {
        Some(program) => shot.arg(format!("shaders/{}", program.file.path)),
        None => shot.arg(&*lab.demo.name),
    };
    // The shapes that `lab.css` gives a canvas with and without a diagram below it.
    let is_low = lab.diagram.is_some() && !lab.is_tall;
    shot.args(["--size", if is_low { "750x300" } else { "750x422" }]);
    for range in &lab.ranges {
        shot.args(["--range", range]);
    }
    for value in lab.start().split_terminator('&') {
        shot.args(["--set", value]);
    }
    let frames = if lab.program.is_some() {
        // There is no telling how long a program takes to show its character.
        "300"
    } else if lab.settings.has(&FADE) || lab.settings.number(&HEAD_START) == 0.0 {
        // Trails must grow, and a field that had no head start must get going.
        "50"
    } else {
        "4"
    };
    shot.args(["--frames", frames, "--out"]);
    shot
}
