//! Every shipped kernel gives the same results on the interpreter as on the GPU, and is clean under
//! the checker.

use std::collections::BTreeSet;

use interpreter::Kind;
use interpreter::executor::Kernels;
use lab::clock::NOMINAL_FRAME;
use lab::control::Kind::Switch;
use plan::{Device, Sample, Tier, Upload, Usage};
use scenes::catalogue;
use scenes::flow::controls::SIZE;

use crate::catalogue::{small, with_each_setting};
use crate::rig::{Cpu, Rig};

/// Kernels that no plan dispatches. The picture holds those that draw, and the rest have tests of
/// their own.
const NOT_IN_PLANS: &[&str] = &[
    "bench/",
    "inspect/",
    "life/locate",
    "fountain/inspect",
    "draw/",
    "fallback/",
    "examples/",
    "primer/",
    "programs/",
    "lib/limit-counts",
    "lib/program-image",
    "parallel/bugs/early-return",
    "workgroups/bugs/cube",
];

/// Words this small are counts or indices, and must be equal. The rest are floats.
fn agree(gpu: u32, cpu: u32) -> bool {
    let a = f32::from_bits(gpu);
    let b = f32::from_bits(cpu);
    gpu == cpu || ((gpu.max(cpu) >> 23 != 0) && (a - b).abs() <= 2e-3 * a.abs().max(1.0))
}

fn disagreement(gpu: &Sample, cpu: &Sample) -> Option<String> {
    let name = gpu.probe.spans[0].buffer.name;
    let a = gpu.values::<u32>();
    let b = cpu.values::<u32>();
    let whole_numbers = |words: &[u32]| words.iter().filter(|&&word| word >> 23 == 0).sum::<u32>();
    match name.as_str() {
        // Atomics decide the order within a cell, so only the totals of the ids and ranks can
        // agree.
        "sorted" | "nearly_sorted" | "ranks" => {
            return (whole_numbers(&a) != whole_numbers(&b))
                .then(|| format!("the totals of {name}"));
        }
        // Also in atomic order, with leftovers after them. The picture and `line_counts` hold
        // these.
        "line_ends" => return None,
        // Floats rounded to fixed point.
        "felt" | "gathered" | "true_forces" => {
            return a
                .iter()
                .zip(&b)
                .any(|(a, b)| a.wrapping_sub(*b).cast_signed().abs() > 8)
                .then(|| name.to_string());
        }
        _ => {}
    }
    let differing: Vec<usize> = (0..a.len()).filter(|&at| !agree(a[at], b[at])).collect();
    differing.first().map(|&at| {
        format!(
            "{} words of {name}, from {at}: {:#x} and {:#x}",
            differing.len(),
            a[at],
            b[at]
        )
    })
}

/// Runs a frame on both, from the GPU's state, so that rounding has no time to grow.
fn compare_frame(
    rig: &mut Rig,
    cpu: &mut Cpu,
    state: &mut Vec<Sample>,
    ran: &mut BTreeSet<String>,
) -> Vec<String> {
    rig.lab.sample_next_frame();
    let mut frame = rig.lab.frame(NOMINAL_FRAME, rig.view);
    for plan in &mut frame.plans {
        ran.extend(
            plan.dispatches()
                .flat_map(|dispatch| frame.library.module(&dispatch.shader).files.clone())
                .map(|path| path.to_string()),
        );
        plan.probes.clear();
        for held in state.extract_if(.., |held| held.pane == plan.pane) {
            let span = held.probe.spans[0];
            if plan
                .buffers
                .iter()
                .any(|buffer| (buffer.id, buffer.size) == (span.buffer, span.size))
            {
                plan.uploads.insert(
                    0,
                    Upload {
                        buffer: span.buffer,
                        bytes: held.bytes,
                    },
                );
            }
        }
    }
    let last = frame.plans.last_mut().unwrap();
    for buffer in last
        .buffers
        .clone()
        .iter()
        .filter(|buffer| buffer.usage == Usage::Storage)
    {
        last.probe("all", 0, [buffer.id.bytes(0, buffer.size)]);
    }

    let on_gpu = rig.execute(&frame);
    let on_cpu = cpu.run(&frame);
    // The GPU keeps its light in half floats.
    let compared = on_gpu
        .iter()
        .zip(&on_cpu)
        .filter(|(sample, _)| sample.probe.spans[0].buffer.name != "row_light");
    let mut problems: Vec<String> = compared
        .filter_map(|(gpu, cpu)| disagreement(gpu, cpu))
        .collect();
    state.extend(on_gpu);

    let shown = rig.pixels();
    let painted = &cpu.painter.pixels;
    let errors = shown.chunks(3).zip(painted).flat_map(|(rgb, pixel)| {
        rgb.iter()
            .zip(pixel.to_le_bytes())
            .map(|(a, b)| u32::from(a.abs_diff(b)))
    });
    let mean_error = f64::from(errors.sum::<u32>()) / shown.len() as f64;
    // Rasterisers may light slightly different pixels for a line, and a sprite texture has a shape
    // of its own.
    let tolerance =
        (0.04 * rig.brightness()).max(if rig.lab.readings().reading("lines").is_some() {
            2.5
        } else {
            1.0
        });
    let textured = rig.lab.readings().left_out == Some("sprite textures");
    problems.extend(
        (mean_error > tolerance && !textured)
            .then(|| format!("the pictures differ by {mean_error:.2} levels")),
    );
    problems
}

#[test]
fn every_setting_of_every_demo_agrees_with_the_gpu_and_is_clean() {
    let mut problems = Vec::new();
    let mut ran = BTreeSet::new();
    for demo in catalogue() {
        let mut cpu = Cpu::default();
        let mut state = Vec::new();
        cpu.kernels = Kernels::checking();
        let mut rig = small(demo);
        // Hundreds of large faint spots on one pixel add up short in the GPU's half floats.
        rig.lab.settings.limit(&SIZE, 6.0);
        // The interpreter's painter has no sprite textures.
        rig.lab
            .move_to(Device::interpreter(Tier::Canvas2d, u32::MAX));
        with_each_setting(&mut rig, |rig, control, setting| {
            let mut found: Vec<String> = (0..2)
                .flat_map(|_| compare_frame(rig, &mut cpu, &mut state, &mut ran))
                .collect();
            let findings = std::mem::take(&mut cpu.kernels.findings);
            let is_broken =
                matches!(control.kind, Switch { bug: true }) && rig.lab.settings.is_on(control);
            if is_broken
                && findings
                    .iter()
                    .any(|(_, finding)| finding.kind == Kind::Race)
            {
                // A race has no one answer to agree on.
                found.clear();
            } else if !is_broken {
                found.extend(
                    findings
                        .iter()
                        .map(|(shader, finding)| format!("{} {finding}", shader.file)),
                );
            }
            problems.extend(
                found
                    .into_iter()
                    .map(|problem| format!("{setting}: {problem}")),
            );
        });
    }
    assert!(problems.is_empty(), "{}", problems.join("\n"));

    let library = library::book();
    let kernels = library
        .files()
        .iter()
        .filter(|file| file.text.contains("@compute"))
        .map(|file| file.path.to_string());
    let untested = kernels.filter(|path| {
        !ran.contains(path) && !NOT_IN_PLANS.iter().any(|folder| path.starts_with(folder))
    });
    assert_eq!(untested.collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn the_checker_sees_the_race_in_using_the_local_id() {
    let mut rig = Rig::new("workgroups", "local-id=on").interpreted();
    rig.cpu.as_mut().unwrap().kernels = Kernels::checking();
    assert_eq!(
        rig.run(1).cpu.take().unwrap().kernels.findings[0].1.kind,
        Kind::Race
    );
}
