//! Runs a few frames of a small copy of a lab under the checker.

use std::sync::Arc;

use coursework::listing::{Listing, Remark};
use coursework::query::Checked;
use scenes::clock::NOMINAL_FRAME;
use scenes::demo::{COUNT, HEAD_START};
use scenes::edit::{Files, Kernel, Revision, Status};
use scenes::plan::Op;
use scenes::shader::Shader;
use scenes::{Device, Lab, Settings, View};

use super::fit;
use crate::executor::{Kernels, Memory};
use crate::finding::{Finding, Kind};
use crate::source::Source;

/// More than one workgroup of any size, and a multiple of hardly any.
const MOST_PARTICLES: u32 = 331;
const FRAMES: u32 = 6;

/// `status` is that of the reader's lab. The copy is made to choose the same kernels.
pub fn check_lab(mut settings: Settings, status: &Status, files: &Files) -> Checked {
    let count = settings.whole(&COUNT).min(MOST_PARTICLES);
    settings.set_nearest(&COUNT, count.into());
    settings.set_nearest(&HEAD_START, 0.0);
    // With every readout on show, every kernel runs.
    let instruments = settings
        .demo()
        .all_readouts()
        .map(|readout| readout.name)
        .collect();
    let mut lab = Lab::new(
        settings,
        Device {
            software: status.software,
            ..Device::default()
        },
        instruments,
    );
    lab.set_open_file(
        status
            .kernels
            .first()
            .map(|step| step.shader.name().to_owned()),
    );
    Checked {
        count,
        frames: FRAMES,
        remarks: run(lab, files).unwrap_or_else(|refusal| refusal),
    }
}

fn run(mut lab: Lab, files: &Files) -> Result<Vec<Remark>, Vec<Remark>> {
    let mut revision = Revision {
        number: 1,
        files: files.clone(),
        kernels: Vec::new(),
    };
    lab.install(Some(revision.clone()));
    let (mut checker, mut memories) = (Kernels::checking(), <[Memory; 4]>::default());
    let view = View {
        pointer: Some(glam::Vec2::new(100.0, 60.0)),
        ..View::new(240.0, 135.0)
    };

    let mut frames = 0;
    while frames < FRAMES && checker.findings.is_empty() {
        let frame = lab.frame(NOMINAL_FRAME, view);
        for kernel in &lab.edit_status().unvetted {
            revision
                .kernels
                .push((kernel.clone(), unbounded(kernel, files)?));
        }
        frames += u32::from(!lab.awaits_vetting());
        lab.install(Some(revision.clone()));
        for plan in &frame.plans {
            let memory = &mut memories[plan.pane as usize];
            memory.prepare(plan);
            for op in plan.work.iter().chain(&plan.inspection) {
                match op {
                    // An endless loop is slow to find, so once is enough.
                    Op::Dispatch(_) if !checker.findings.is_empty() => {}
                    Op::Dispatch(dispatch) => checker
                        .dispatch(dispatch, memory, &mut [])
                        .expect("it compiled when it was fitted"),
                    other => memory.transfer(other),
                }
            }
        }
    }
    if checker.findings.is_empty() {
        return Ok(untested(&revision));
    }
    let place = |(shader, finding): &(Shader, Finding)| {
        let kernel = revision
            .kernels
            .iter()
            .find(|(_, edited)| edited == shader)
            .map(|(kernel, _)| kernel);
        let listing = Listing::new(kernel.into_iter().flat_map(|kernel| kernel.texts(files)));
        Finding::remarks(std::slice::from_ref(finding), &listing)
    };
    Ok(checker.findings.iter().flat_map(place).collect())
}

/// A remark for each edited file that none of the revision's kernels has.
fn untested(Revision { files, kernels, .. }: &Revision) -> Vec<Remark> {
    let open_to_edits = kernels.iter().filter(|(kernel, _)| !kernel.locked);
    let used: Vec<&str> = open_to_edits
        .flat_map(|(kernel, _)| kernel.texts(files))
        .map(|(path, _)| path)
        .collect();
    let message = "no kernel used this file at that count and these settings, so the check says nothing of your edit to it.";
    let unused = files
        .iter()
        .filter(|(path, _)| !used.contains(&path.as_str()));
    unused
        .map(|(path, text)| {
            Listing::new([(&path[..], &text[..])]).remark(Kind::Untested.name(), 1, None, message)
        })
        .collect()
}

/// The checker finds endless loops by itself, and must see exactly what the reader wrote.
fn unbounded(kernel: &Kernel, files: &Files) -> Result<Shader, Vec<Remark>> {
    let listing = Listing::new(kernel.texts(files));
    let fitted = Source::parse(&listing.source()).and_then(|source| fit(kernel, &source));
    let (rewrite, _) = fitted.map_err(|finding| Finding::remarks(&[finding], &listing))?;
    Ok(kernel.shader.rewritten(Arc::new(rewrite), None))
}
