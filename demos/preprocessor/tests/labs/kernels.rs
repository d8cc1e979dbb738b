//! A learner can read a kernel: it is one file, with at most three more behind it.

use lab::View;
use lab::clock::NOMINAL_FRAME;
use plan::Plan;
use text::Name;
use wgsl::declaration::declarations;
use wgsl::{Library, Shader};

use crate::book::{chapters, labs};
use crate::reader::{Machine, start};

const MOST_FILES_BEHIND: usize = 3;

/// Its parts are not counted. Each is a bug or an option, and changes only a few lines.
fn assert_readable(shader: &Shader, library: &Library) {
    let mut behind = library.module(shader).files.clone();
    behind.retain(|file| *file != shader.file && !shader.parts.contains(file));
    assert!(
        behind.len() <= MOST_FILES_BEHIND,
        "{shader:?} needs {behind:?}"
    );
}

#[test]
fn every_kernel_that_steps_a_labs_particles_has_few_files_behind_it() {
    for block in labs() {
        for machine in Machine::BOTH {
            let mut lab = start(&block, machine.device());
            let mut steps = 0;
            for _ in 0..2 {
                let frame = lab.frame(NOMINAL_FRAME, View::new(320.0, 180.0));
                let dispatches = frame.plans.iter().flat_map(Plan::dispatches);
                for step in dispatches.filter(|dispatch| dispatch.stepping.is_some()) {
                    assert_readable(&step.shader, &frame.library);
                    steps += 1;
                }
            }
            assert!(steps > 0, "{} steps nothing", block.id);
        }
    }
}

#[test]
fn every_kernel_in_a_file_that_a_chapter_prints_has_few_files_behind_it() {
    let library = library::book();
    let text: String = chapters().into_iter().map(|one| one.markdown).collect();
    let mut kernels = Vec::new();
    for file in library.files() {
        // A bug is a part, and runs in the file that it changes.
        if file.is_bug || !text.contains(&format!("#include ../shaders/{}", file.path)) {
            continue;
        }
        for declaration in declarations(&file.text) {
            if let Some(entry) = declaration.name
                && declaration.text.contains("@compute")
            {
                kernels.push(Shader::new(&file.path, &[]).entry(entry));
            }
        }
    }
    let twin = [Name::new("step_and_splat")];
    assert!(kernels.iter().any(|kernel| kernel.entries == twin));
    for kernel in &kernels {
        assert_readable(kernel, &library);
    }
}
