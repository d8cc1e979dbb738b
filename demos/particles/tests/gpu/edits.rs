//! The reader's edits, on the GPU and on the interpreter.

use compiler::{check_lab, vet};
use lab::View;
use lab::edit::{Checked, Revision, Site};
use plan::Device;
use scenes::catalogue;
use wgsl::Files;
use wgsl::listing::{Remark, RemarkKind};

use crate::catalogue::small;
use crate::rig::Rig;

const STEP: &str = "attractor/step.wgsl";
const DT: &str = "let dt = settings.time_step;";

fn edit(path: &str, from: &str, to: &str) -> Files {
    let text = library::book().named(path).unwrap().text.clone();
    assert!(text.contains(from), "{from}");
    Files::from([(path.to_owned(), text.replace(from, to))])
}

fn line_of(files: &Files, path: &str, words: &str) -> u32 {
    files[path]
        .lines()
        .position(|line| line.contains(words))
        .unwrap() as u32
        + 1
}

/// Does what the editor does, until the lab has run some frames.
pub fn run_edited(rig: &mut Rig, files: &Files, frames: u32) -> Result<(), Vec<Remark>> {
    let number = rig.lab.edit_status().revision.unwrap_or(0) + 1;
    let mut revision = Revision {
        number,
        files: files.clone(),
        kernels: Vec::new(),
    };
    rig.lab.install(Some(revision.clone()));
    for _ in 0..frames {
        while rig.run(1).lab.awaits_vetting() {
            for kernel in &rig.lab.edit_status().unvetted {
                revision
                    .kernels
                    .push((kernel.clone(), vet(kernel, rig.lab.library(), files, true)?));
            }
            rig.lab.install(Some(revision.clone()));
        }
    }
    Ok(())
}

fn check(Rig { lab, .. }: &Rig, files: &Files) -> Checked {
    check_lab(
        lab.demo().clone(),
        lab.settings.clone(),
        lab.library().clone(),
        lab.edit_status(),
        files,
    )
}

pub fn both(demo: &str, query: &str) -> [Rig; 2] {
    [Rig::new(demo, query), Rig::new(demo, query).interpreted()]
}

fn refusal(files: &Files) -> Remark {
    run_edited(&mut Rig::new("attractor", "count=100"), files, 1)
        .unwrap_err()
        .remove(0)
}

#[test]
fn an_edit_takes_over_the_same_particles() {
    for mut rig in both("attractor", "count=300") {
        let before = rig.run(5).particles();
        let files = edit(
            STEP,
            "Particle(wrap(particle.position + velocity * dt), velocity)",
            "Particle(particle.position, vec2f(7.0))",
        );
        run_edited(&mut rig, &files, 3).unwrap();
        let after = rig.particles();
        assert!(
            before
                .iter()
                .zip(&after)
                .all(|(a, b)| a.position == b.position && b.velocity.x == 7.0)
        );
    }
}

#[test]
fn the_step_kernel_that_is_edited_is_the_one_that_runs_at_any_count() {
    let freeze = (
        "particles[index] = advance(particles[index], params);",
        "particles[index] = Particle();",
    );
    let twin = (
        "let particle = advance(particles[index], params)",
        "let particle = Particle()",
    );
    for files in [edit(STEP, freeze.0, freeze.1), edit(STEP, twin.0, twin.1)] {
        for count in [300, 40_000] {
            let device = Device {
                software: true,
                ..Device::default()
            };
            let mut rig = Rig::on(device, "attractor", &format!("count={count}"), &[]);
            run_edited(rig.run(2), &files, 20).unwrap();
            assert!(
                rig.particles()
                    .iter()
                    .all(|particle| particle.position.x == 0.0),
                "{count}"
            );
            assert!(rig.lab.edit_status().idle.is_empty());
        }
    }
}

#[test]
fn a_head_start_runs_an_edited_splat_kernel_too() {
    let files = edit(
        "flow/step.wgsl",
        "= update(index);",
        "= update(index); particles[index].velocity.x = 7.0;",
    );
    for mut rig in both("flow", "count=300&drawing=splat&head-start=1") {
        run_edited(&mut rig, &files, 1).unwrap();
        rig.lab.restart();
        let frame = rig.lab.frame(0.0, rig.view);
        let steps: Vec<_> = frame
            .plans
            .iter()
            .flat_map(|plan| plan.dispatches())
            .collect();
        assert!(
            steps.len() > 20
                && steps.iter().all(|step| frame
                    .library
                    .module(&step.shader)
                    .source
                    .contains("= 7.0"))
        );
        rig.execute(&frame);
    }
}

#[test]
fn an_edit_that_no_kernel_uses_is_said_to_be_idle_and_untested() {
    let files = edit(STEP, "index >= params.count", "params.count <= index");
    let mut rig = Rig::new("attractor", "count=300&drawing=splat&head-start=1");
    run_edited(rig.run(1), &files, 20).unwrap();
    assert_eq!(rig.lab.edit_status().idle, [STEP]);
    let remark = check(&rig, &files).remarks.remove(0);
    assert_eq!(remark.kind, RemarkKind::labelled("untested"));
    assert_eq!(remark.file, STEP);

    rig.set("drawing=auto");
    run_edited(&mut rig, &files, 40).unwrap();
    assert!(rig.lab.edit_status().idle.is_empty());
}

#[test]
fn a_kernel_runs_beside_an_edit_to_one_with_other_buffers() {
    let files = edit(STEP, "* 1.4 *", "* 2.0 *");
    run_edited(
        &mut Rig::new("attractor", "count=300&drawing=points"),
        &files,
        2,
    )
    .unwrap();

    // The check against all pairs can only read the particles, which `commit` writes.
    let files = edit("life/physics.wgsl", "= moved;", "= (moved);");
    run_edited(
        &mut Rig::measuring("life", "count=300", &["wrong-forces"]),
        &files,
        8,
    )
    .unwrap();
}

#[test]
fn the_check_runs_every_file_that_the_readers_lab_offers() {
    for (demo, software) in catalogue()
        .iter()
        .flat_map(|demo| [(demo, false), (demo, true)])
    {
        let mut rig = small(demo);
        rig.view = View::new(320.0, 180.0);
        rig.lab.move_to(Device {
            software,
            ..Device::default()
        });
        let status = rig.run(8).lab.edit_status().clone();
        let library = library::book();
        let offered = status
            .kernels
            .iter()
            .filter(|kernel| !kernel.locked)
            .flat_map(|kernel| library.module(&kernel.shader).files.clone())
            .map(|path| library.named(&path).unwrap());
        let files = offered
            .filter(|file| !file.is_read_only)
            .map(|file| (file.path.to_string(), file.text.to_owned()));
        assert_eq!(check(&rig, &files.collect()).remarks, [], "{}", demo.name);
    }
}

#[test]
fn nans_are_noticed_until_the_field_starts_again() {
    let files = edit(STEP, DT, "let dt = sqrt(-settings.time_step);");
    for mut rig in both("attractor", "count=300") {
        run_edited(rig.run(1), &Files::new(), 2).unwrap();
        assert!(!rig.lab.edit_status().damaged);
        run_edited(&mut rig, &files, 2).unwrap();
        run_edited(&mut rig, &Files::new(), 2).unwrap();
        assert!(rig.lab.edit_status().damaged);
        rig.lab.restart();
        run_edited(&mut rig, &Files::new(), 2).unwrap();
        assert!(!rig.lab.edit_status().damaged);
    }
}

#[test]
fn an_edit_can_use_another_of_the_books_files() {
    let mut files = edit(STEP, DT, "let dt = settings.time_step * -FLOOR;");
    assert!(refusal(&files).message.contains("`FLOOR`"));
    files
        .get_mut(STEP)
        .unwrap()
        .insert_str(0, "// uses: fountain/state.wgsl\n");
    for drawing in ["drawing=splat", "drawing=points"] {
        run_edited(&mut Rig::new("attractor", drawing), &files, 1).unwrap();
    }
}

#[test]
fn bounding_the_loops_of_the_books_own_kernels_changes_nothing() {
    for demo in catalogue() {
        let mut plain = small(demo);
        let mut bounded = small(demo);
        run_edited(&mut bounded, &Files::new(), 4).unwrap();
        assert_eq!(bounded.lab.edit_status().stopped, None, "{}", demo.name);
        assert!(!bounded.lab.edit_status().damaged, "{}", demo.name);
        let apart = plain
            .run(4)
            .pixels()
            .into_iter()
            .zip(bounded.pixels())
            .filter(|(a, b)| a.abs_diff(*b) > 8)
            .count();
        assert!(apart < 20, "{}: {apart}", demo.name);
    }
}

#[test]
fn the_readout_follows_the_workgroup_size_however_it_is_edited() {
    for (from, to) in [
        ("@workgroup_size(WORKGROUP_SIZE)", "@workgroup_size(100)"),
        ("u32 = 64", "u32 = 100"),
    ] {
        for mut rig in both("attractor", "count=1050") {
            run_edited(&mut rig, &edit(STEP, from, to), 2).unwrap();
            assert_eq!(
                ["workgroups", "invocations", "idle"].map(|name| rig.reading(name)),
                [11.0, 1100.0, 50.0]
            );
        }
    }
    // Folded, so the index depends on the override agreeing with the size.
    let mut rig = Rig::measuring("workgroups", "count=140001", &["counted"]);
    let files = edit(
        "workgroups/counted.wgsl",
        "@workgroup_size(WORKGROUP_SIZE)",
        "@workgroup_size(2)",
    );
    run_edited(&mut rig, &files, 8).unwrap();
    assert_eq!(
        ["counted", "missed", "repeated"].map(|name| rig.reading(name)),
        [rig.reading("invocations"), 0.0, 0.0]
    );
    assert_eq!(rig.reading("workgroups"), 70_002.0);
}

#[test]
fn one_endless_invocation_in_a_million_is_stopped_and_named() {
    let files = edit(
        STEP,
        "    particles[index] =",
        "    while index == 777777u {\n particles[index].velocity.x += 1.0; }\n    \
         particles[index] =",
    );
    for mut rig in both("attractor", "count=1000000&drawing=points") {
        run_edited(&mut rig, &files, 1).unwrap();
        let Site { file, line } =
            Site::from_word(rig.lab.library(), rig.lab.edit_status().stopped.unwrap()).unwrap();
        assert_eq!(
            (file.path.as_str(), line),
            (STEP, line_of(&files, STEP, "while"))
        );
    }
}

#[test]
fn every_shape_of_endless_loop_ends() {
    let guard = "    if index >= params.count {";
    let spin = "fn spin(x: f32) -> vec2f { loop { if x > 1e30 { return vec2f(x); } } }";
    let wait = "fn wait() { for (var i = 0u; i < 4000000000u; i++) { workgroupBarrier(); } }";
    for (body, helper) in [
        ("loop { continuing { break if params.count == 0u; } }", ""),
        (
            "for (var a = 0u; a < 9999u; a++) { for (var b = 0u; b < 9999u; b++) { for (var c = \
             0u; c < 9999u; c++) { particles[0].position.x += 1.0; } } }",
            "",
        ),
        (
            "for (var a = 0u; a < 30000u; a++) { particles[index].position.x += 1.0; }",
            "",
        ),
        (
            "for (;;) /* { */ { particles[0].position = spin(1.0); if params.count == 0u { break; \
             } }",
            spin,
        ),
        ("while params.count > 0u { workgroupBarrier(); }", ""),
        (
            "while params.count > 0u { wait(); while id.x == 3u {} }",
            wait,
        ),
        (
            "var n = 1u; while n < 8u { n *= 2u; } while n > 0u { workgroupBarrier(); }",
            "",
        ),
    ] {
        let mut files = edit(STEP, guard, &format!("{body}\n{guard}"));
        *files.get_mut(STEP).unwrap() += helper;
        let mut rig = Rig::new("attractor", "count=20000&drawing=points");
        run_edited(&mut rig, &files, 2).unwrap_or_else(|remarks| panic!("{body}: {remarks:?}"));
        assert!(rig.lab.edit_status().stopped.is_some(), "{body}");
    }
}

#[test]
fn mistakes_are_placed_by_file_line_and_editor_column() {
    let files = edit(STEP, DT, "/* é😀 */ let dt = setings.time_step;");
    let remark = refusal(&files);
    assert_eq!(
        (&remark.file[..], remark.line, remark.columns),
        (STEP, line_of(&files, STEP, "setings"), [23, 30])
    );

    for (path, from, to, words) in [
        (
            STEP,
            "count: u32,",
            "count: u32, more: vec4f,",
            "needs 48 bytes",
        ),
        (STEP, "@binding(1)", "@binding(3)", "@binding(1)"),
        (
            STEP,
            "override ",
            "@group(0) @binding(5) var<uniform> extra: f32; override ",
            "nothing is bound as `extra`",
        ),
        (
            STEP,
            "@workgroup_size(WORKGROUP_SIZE)",
            "@workgroup_size(8, 8, 8)",
            "256",
        ),
        (STEP, "u32 = 64", "u32 = 512", "WebGPU allows 1 to 256"),
        (STEP, "u32 = 64", "u32 = 0", "WebGPU allows 1 to 256"),
        (
            STEP,
            "    particles[index] =",
            "workgroupBarrier(); particles[index] =",
            "barrier",
        ),
        (STEP, "fn main", "fn mian", "`main`"),
    ] {
        let remark = refusal(&edit(path, from, to));
        assert!(remark.message.contains(words), "{remark:?}");
    }
}

#[test]
fn an_edit_that_would_stall_a_driver_is_refused_on_its_own_line() {
    let doubling: String = (1..16)
        .map(|n| {
            format!(
                "fn f{n}(x: u32) -> u32 {{ return f{0}(f{0}(x)); }}\n",
                n - 1
            )
        })
        .collect();
    for (body, words) in [
        ("_ = f15(index);".to_owned(), "10000 instructions"),
        (
            "var a: array<u32, 16000>; a[index] = 1u;".to_owned(),
            "8192 bytes",
        ),
        (
            "while particles[index].position.x > 9.0 {}".repeat(300),
            "10000 instructions",
        ),
    ] {
        let mut files = edit(
            STEP,
            "    particles[index] =",
            &format!("{body} // here\n    particles[index] ="),
        );
        *files.get_mut(STEP).unwrap() +=
            &format!("fn f0(x: u32) -> u32 {{ return x + 1u; }}\n{doubling}");
        let remark = refusal(&files);
        assert!(
            remark.message.contains(words) && remark.line == line_of(&files, STEP, "// here"),
            "{remark:?}"
        );
    }
}

#[test]
fn an_edit_cannot_reach_the_counts_of_an_indirect_dispatch() {
    let mut rig = Rig::new("fountain", "count=50");
    run_edited(
        &mut rig,
        &edit("fountain/count.wgsl", "(alive + 255u) / 256u", "60000u"),
        8,
    )
    .unwrap();
    assert_eq!(rig.reading("workgroups"), 1.0);
    let resized = edit("fountain/step.wgsl", "(WORKGROUP_SIZE)", "(64)");
    assert!(
        run_edited(&mut rig, &resized, 1).unwrap_err()[0]
            .message
            .contains("must stay 256")
    );
}

#[test]
fn the_check_is_clean_for_every_demo_and_finds_what_an_edit_breaks() {
    let check = |mut rig: Rig, files: &Files| check(rig.run(3), files).remarks;
    for demo in catalogue() {
        assert_eq!(check(small(demo), &Files::new()), [], "{}", demo.name);
    }
    for (from, to, kind) in [
        ("index >= params.count", "false", "out of bounds"),
        ("advance(particles[index]", "advance(particles[0]", "race"),
        (
            "    particles[index] =",
            "while index == 70u {} particles[index] =",
            "endless loop",
        ),
    ] {
        let found = check(Rig::new("attractor", "count=2000"), &edit(STEP, from, to));
        assert_eq!(found[0].kind, RemarkKind::labelled(kind));
        assert_eq!(found[0].file, STEP);
    }
    let counting =
        "atomicAdd(&tally, 1u); particles[index].velocity.x = f32(atomicLoad(&tally));\n}";
    let files = edit(
        STEP,
        "params);\n}",
        &format!("params); {counting} var<workgroup> tally: atomic<u32>;"),
    );
    assert_eq!(
        check(Rig::new("attractor", "count=2000"), &files)[0].kind,
        RemarkKind::labelled("order")
    );

    let files = edit(
        "parallel/scan.wgsl",
        "        }\n        workgroupBarrier();",
        "        }",
    );
    let found = check(Rig::new("fountain", "count=100"), &files).remove(0);
    let line = line_of(&files, &found.file, "running[lane] = sum");
    assert!(
        found.line == line && found.message.contains(&format!("on line {line},")),
        "{found:?}"
    );
}
