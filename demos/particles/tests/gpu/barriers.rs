//! The checker notices the loss of any barrier in the labs' kernels.

use std::sync::Arc;

use interpreter::Kind;
use interpreter::executor::Kernels;
use lab::View;
use lab::clock::NOMINAL_FRAME;
use wgsl::File;

use crate::rig::Rig;

const BARRIER: &str = "workgroupBarrier();";

/// What the checker finds in a lab that runs this file, with `text` in its place.
fn findings(file: &File, text: &str) -> Vec<Kind> {
    let (demo, query) = match file.path.as_str() {
        "draw/merge-ink.wgsl" => ("attractor", "count=300&drawing=splat"),
        "life/attractions-shared.wgsl" => ("life", "count=300&radius=20"),
        "parallel/scan.wgsl" => ("fountain", "count=300"),
        "parallel/reduce.wgsl" => ("reduction", "count=300"),
        other => panic!("{other} has a barrier, so name a lab that runs it"),
    };
    let mut rig = Rig::new(demo, &format!("{query}&head-start=0")).interpreted();
    rig.view = View::new(96.0, 54.0);
    rig.cpu.as_mut().unwrap().kernels = Kernels::checking();
    let mut frame = rig.lab.frame(NOMINAL_FRAME, rig.view);
    frame.library = Arc::new(frame.library.with([File {
        text: text.to_owned(),
        ..file.clone()
    }]));
    rig.execute(&frame);
    rig.cpu
        .unwrap()
        .kernels
        .findings
        .iter()
        .map(|(_, finding)| finding.kind)
        .collect()
}

#[test]
fn deleting_a_barrier_or_using_the_wrong_one_gives_a_finding() {
    let library = library::book();
    let sound = library.files().iter().filter(|file| !file.is_bug);
    let files: Vec<_> = sound
        .filter(|file| file.text.contains("Barrier();"))
        .collect();
    assert!(files.iter().any(|file| file.path == "draw/merge-ink.wgsl"));
    for file in files {
        assert_eq!(findings(file, &file.text), [], "{}", file.path);
        for (at, _) in file.text.match_indices(BARRIER) {
            for instead in ["", "storageBarrier();"] {
                let found = findings(
                    file,
                    &[&file.text[..at], instead, &file.text[at + BARRIER.len()..]].concat(),
                );
                let is_noticed = matches!(found.first(), Some(Kind::Race | Kind::Order));
                assert!(
                    is_noticed,
                    "{} with `{instead}` at byte {at}: {found:?}",
                    file.path
                );
            }
        }
    }
}
