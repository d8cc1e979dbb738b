//! Runs a few frames of a small copy of a lab under the checker.

use std::sync::Arc;

use interpreter::executor::{Kernels, Memory};
use interpreter::{Finding, Kind};
use lab::clock::NOMINAL_FRAME;
use lab::edit::{Checked, Revision, Status};
use lab::standard::{COUNT, HEAD_START};
use lab::{Demo, Lab, Settings, View};
use plan::{Device, Op};
use wgsl::listing::{Listing, Remark};
use wgsl::{Files, Library};

use crate::edit::unguarded;

/// More than one workgroup of any size, and a multiple of hardly any.
const MOST_PARTICLES: u32 = 331;
const FRAMES: u32 = 6;

/// `status` is that of the reader's lab. The copy is made to choose the same kernels.
pub fn check_lab(
    demo: Arc<Demo>,
    mut settings: Settings,
    library: Arc<Library>,
    status: &Status,
    files: &Files,
) -> Checked {
    let count = settings.whole(&COUNT).min(MOST_PARTICLES);
    settings.set_nearest(&COUNT, count.into());
    settings.set_nearest(&HEAD_START, 0.0);
    let device = Device {
        software: status.software,
        ..Device::default()
    };
    let mut lab = Lab::new(demo, settings, library, device);
    // With every readout on show, every kernel runs.
    lab.instruments = lab
        .demo()
        .all_readouts()
        .map(|readout| readout.name)
        .collect();
    Checked {
        count,
        frames: FRAMES,
        remarks: run(lab, files),
    }
}

fn run(mut lab: Lab, files: &Files) -> Vec<Remark> {
    let library = lab.library().clone();
    let mut revision = Revision {
        number: 1,
        files: files.clone(),
        kernels: Vec::new(),
    };
    lab.install(Some(revision.clone()));
    let mut checker = Kernels::checking();
    let mut memories = <[Memory; 4]>::default();
    let view = View {
        pointer: Some(glam::Vec2::new(100.0, 60.0)),
        ..View::new(240.0, 135.0)
    };

    let mut frames = 0;
    while frames < FRAMES && checker.findings.is_empty() {
        let frame = lab.frame(NOMINAL_FRAME, view);
        if lab.awaits_vetting() {
            for kernel in &lab.edit_status().unvetted {
                let linked = kernel.link(&library, files);
                match unguarded(kernel, &library, &linked) {
                    Ok(vetted) => revision.kernels.push((kernel.clone(), vetted)),
                    Err(finding) => return Finding::remarks(&[finding], &linked.listing),
                }
            }
            lab.install(Some(revision.clone()));
            continue;
        }
        frames += 1;
        checker.library = frame.library.clone();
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
        return untested(&revision);
    }
    let mut remarks = Vec::new();
    for (shader, finding) in checker.findings {
        let mut kernels = revision.kernels.iter();
        if let Some((kernel, _)) = kernels.find(|(_, vetted)| vetted.shader() == shader) {
            let listing = kernel.link(&library, files).listing;
            remarks.extend(Finding::remarks(&[finding], &listing));
        }
    }
    remarks
}

/// A remark for each edited file that none of the revision's kernels runs.
fn untested(Revision { files, kernels, .. }: &Revision) -> Vec<Remark> {
    let message = "no kernel used this file at that count and these settings, \
                   so the check says nothing of your edit to it.";
    let mut remarks = Vec::new();
    for (path, text) in files {
        let mut in_use = kernels.iter().flat_map(|(_, vetted)| &vetted.edits_in_use);
        if !in_use.any(|used| *used == path.as_str()) {
            let listing = Listing::new([(path.as_str(), text.as_str())]);
            let finding = Finding::new(Kind::Untested, 1, message);
            remarks.extend(Finding::remarks(&[finding], &listing));
        }
    }
    remarks
}
