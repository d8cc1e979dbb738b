use analysis::Kind;
use compiler::program::{self, CheckOptions};
use text::Name;

use crate::{BOIDS, COUNTER, changed, check, mistakes};

#[track_caller]
fn buffer(text: &str, name: &str) -> Vec<u32> {
    let mut report = check(text).report;
    assert_eq!(report.findings, []);
    report.buffers.remove(name).unwrap()
}

fn kinds(text: &str) -> Vec<Kind> {
    let findings = check(text).report.findings;
    findings.iter().map(|finding| finding.kind).collect()
}

#[test]
fn start_runs_once_and_frame_on_every_frame() {
    assert_eq!(buffer(COUNTER, "values"), [0, 3, 6, 9, 12]);
    let started = changed(
        COUNTER,
        "start = []",
        r#"start = [{ run = "add", workgroups = 1 }]"#,
    );
    assert_eq!(buffer(&started, "values"), [0, 4, 8, 12, 16]);
    let cleared = changed(COUNTER, "frame = [", r#"frame = [{ clear = "values" }, "#);
    assert_eq!(buffer(&cleared, "values"), [0, 1, 2, 3, 4]);
}

#[test]
fn a_uniform_is_filled_by_name() {
    let text = r#"
//! controls.gain = { start = 0.25, range = [0.0, 1.0] }
//! controls.shift = { start = -3, range = [-9, 9] }
//! frame = [{ run = "copy", over = 1 }]
struct Settings {
    gain: f32, pointer: vec2f, shift: i32, frame: u32, width: u32, height: f32,
    time: f32, time_step: f32, pressed: u32,
}
@group(0) @binding(0) var<uniform> s: Settings;
@group(0) @binding(1) var<storage, read_write> seen: array<f32, 9>;
@compute @workgroup_size(1)
fn copy() {
    seen = array(s.gain, s.pointer.x, f32(s.shift), f32(s.frame), f32(s.width), s.height,
        round(60.0 * s.time), round(60.0 * s.time_step), f32(s.pressed));
}"#;
    let seen: Vec<f32> = buffer(text, "seen")
        .into_iter()
        .map(f32::from_bits)
        .collect();
    assert_eq!(seen, [0.25, 18.5, -3.0, 2.0, 37.0, 23.0, 2.0, 1.0, 0.0]);
}

#[test]
fn round_counts_the_innermost_repeat() {
    let text = r#"
//! start = [
//!     { repeat = 2, steps = [
//!         { repeat = "1 + 2", steps = [{ run = "note", over = 1 }] },
//!         { run = "note", over = 1 },
//!     ] },
//!     { run = "note", over = 1 },
//! ]
struct Settings { round: u32 }
struct Notes { length: u32, rounds: array<u32, 9> }
@group(0) @binding(0) var<uniform> settings: Settings;
@group(0) @binding(1) var<storage, read_write> notes: Notes;
@compute @workgroup_size(1)
fn note() {
    notes.rounds[notes.length] = settings.round;
    notes.length += 1u;
}"#;
    assert_eq!(buffer(text, "notes"), [9, 0, 1, 2, 0, 0, 1, 2, 1, 0]);
}

#[test]
fn buffers_go_by_the_names_that_they_have_at_the_end() {
    let text = r#"
//! frame = [{ run = "grow", over = 1 }, { swap = ["now", "next"] }]
@group(0) @binding(0) var<storage, read> now: u32;
@group(0) @binding(1) var<storage, read_write> next: u32;
@compute @workgroup_size(1)
fn grow() { next = now + 1u; }"#;
    assert_eq!([buffer(text, "now"), buffer(text, "next")], [[3], [2]]);
}

#[test]
fn an_indirect_step_reads_its_counts_from_a_buffer() {
    let text = r#"
//! frame = [{ run = "plan", over = 1 }, { run = "count", indirect = "groups" }]
@group(0) @binding(0) var<storage, read_write> groups: array<u32, 3>;
@group(0) @binding(1) var<storage, read_write> total: atomic<u32>;
@compute @workgroup_size(1)
fn plan() { groups = array(groups[0] + 1u, 2u, 1u); }
@compute @workgroup_size(10)
fn count() { atomicAdd(&total, 1u); }"#;
    assert_eq!(buffer(text, "total"), [10 * 2 * (1 + 2 + 3)]);

    let findings = check(&changed(text, "2u, 1u", "60000u, 60000u"))
        .report
        .findings;
    assert!(
        findings[0].line == 2 && findings[0].message.contains("limit"),
        "{findings:?}"
    );
}

#[test]
fn the_checker_makes_a_large_program_small_unless_it_is_told_a_size() {
    let text = changed(COUNTER, "start = 5", "start = 2097152");
    let checked = check(&text);
    assert_eq!(checked.report.buffers["values"].len(), 1024);
    assert!(checked.conditions.unwrap().ends_with("with count = 1024"));

    let told = |count: &str| {
        let values = vec![("count".to_owned(), count.to_owned())];
        program::check(
            &text,
            &library::book(),
            &CheckOptions {
                values,
                ..CheckOptions::default()
            },
        )
    };
    assert_eq!(told("3000").unwrap().report.buffers["values"].len(), 3000);
    let refusal = told("4194240").unwrap_err().to_string();
    assert!(refusal.contains("the checker's limit"), "{refusal}");
}

#[test]
fn making_a_program_small_neither_hides_an_overrun_nor_makes_one() {
    let unguarded = r#"//! controls.count = { start = START, range = [1, 4000000] }
//! sizes = { values = "count" }
//! frame = [{ run = "add", over = "count" }]
@group(0) @binding(0) var<storage, read_write> values: array<u32>;
@compute @workgroup_size(64)
fn add(@builtin(global_invocation_id) id: vec3u) { values[id.x] += 1u; }"#;
    for count in [2047, 30_700, 32_000, 65_568, 1_000_000, 3 << 20] {
        let found = kinds(&changed(unguarded, "START", &count.to_string()));
        let overruns = found.contains(&Kind::OutOfBounds);
        assert_eq!(overruns, count % 64 != 0, "{count}");
    }
}

#[test]
fn the_checker_finds_an_overrun_and_an_endless_loop() {
    assert_eq!(
        kinds(&changed(COUNTER, "id.x < settings", "id.x <= settings")),
        [Kind::OutOfBounds]
    );
    assert_eq!(
        kinds(&changed(COUNTER, "if id.x <", "while id.x <")),
        [Kind::Budget]
    );
}

#[test]
fn a_run_that_launches_nothing_is_untested() {
    assert_eq!(
        kinds(&changed(COUNTER, r#"over = "count""#, "over = 0")),
        [Kind::Untested]
    );
}

#[test]
fn the_labs_own_dispatches_do_not_count_as_a_test() {
    let indirect = r#"//! frame = [{ run = "race", indirect = "groups" }]
@group(0) @binding(0) var<storage, read_write> groups: array<u32, 3>;
@compute @workgroup_size(8)
fn race() { groups[0] += 1u; }"#;
    assert_eq!(kinds(indirect), [Kind::Untested]);
    let only_shown = BOIDS.replace(r#"over = "count""#, "over = 0");
    assert_eq!(kinds(&only_shown), [Kind::Untested]);
}

#[test]
fn a_program_that_is_too_large_to_start_does_not_pass() {
    let text = changed(COUNTER, "start = 5", "start = 100");
    let text = changed(&text, r#"values = "count""#, r#"values = "count^5""#);
    assert_eq!(kinds(&text), [Kind::Compile]);
}

#[test]
fn a_check_names_a_kernel_that_never_ran() {
    let spare = format!("{COUNTER}@compute @workgroup_size(1) fn spare() {{}}");
    assert!(
        check(&spare)
            .conditions
            .unwrap()
            .ends_with("`spare` never ran")
    );
    let text = changed(BOIDS, r#""steer", over = "count""#, r#""steer", over = 0"#);
    let conditions = check(&text).conditions.unwrap();
    assert!(conditions.ends_with("`steer` never ran"), "{conditions}");
    assert!(!check(BOIDS).conditions.unwrap().contains("never"));
}

#[test]
fn boids_are_sound_and_race_in_place() {
    assert_eq!(mistakes(BOIDS), []);
    assert_eq!(kinds(BOIDS), []);

    let in_place = changed(BOIDS, "next_boids[id.x] =", "boids[id.x] =");
    let in_place = changed(&in_place, r#"{ swap = ["boids", "next_boids"] },"#, "");
    assert_eq!(mistakes(&in_place), []);
    let found = kinds(&in_place);
    assert!(
        !found.is_empty() && found.iter().all(|&kind| kind == Kind::Race),
        "{found:?}"
    );
}

#[test]
fn every_shipped_program_is_clean() {
    let sand = include_str!("../../../starter/src/sand.wgsl");
    let book = library::book();
    let texts = book.files().iter().map(|file| file.text.as_str());
    for text in texts.filter(|text| program::is_program(text)).chain([sand]) {
        assert_eq!((mistakes(text), kinds(text)), (vec![], vec![]));
    }
}

/// Its buffer is a struct that ends in an array with no length.
const TAILED: &str = r#"
//! sizes = { data = 3 }
//! frame = [{ run = "fill", over = 1 }]
struct Data { head: u32, tail: array<f32> }
@group(0) @binding(0) var<storage, read_write> data: Data;
@compute @workgroup_size(1)
fn fill() {
    data.tail[0] = 0.5;
    data.tail[1] = 1.5;
    data.tail[2] = 2.5;
}"#;

#[test]
fn a_structs_last_array_is_printed_in_its_own_type() {
    assert_eq!(check(TAILED).report.printed["data"], "[0, 0.5, 1.5, 2.5]");
}

/// WebGPU refuses to bind less than a struct's size, which is a multiple of its alignment.
#[test]
fn a_buffer_is_never_smaller_than_its_type() {
    let aligned = changed(TAILED, "head: u32", "head: vec4u");
    assert_eq!(buffer(&aligned, "data").len(), 8);
    let longer = changed(&aligned, "data = 3", "data = 5");
    assert_eq!(buffer(&longer, "data").len(), 9);
}

#[test]
fn a_formula_takes_a_signed_exponent() {
    let text = changed(
        COUNTER,
        r#"values = "count""#,
        r#"values = "count * 2e+3 * 1e-3 -1""#,
    );
    assert_eq!(buffer(&text, "values").len(), 9);
}

#[test]
fn a_slider_moves_through_small_values() {
    for range in ["[0.0, 1e-7]", "[0.001, 1000.0]"] {
        let start = &range[1..range.find(',').unwrap()];
        let control = format!("//! controls.gain = {{ start = {start}, range = {range} }}\n");
        let text = control + &changed(COUNTER, "count: u32,", "count: u32, gain: f32,");
        let program = program::compile(Name::new("test.wgsl"), &text, &library::book()).unwrap();
        let settings = program.demo().settings();
        let slider = settings.slider(&settings.control("gain").unwrap()).unwrap();
        let values = [0.0, 20.0, 40.0, 60.0].map(|notch| slider.value(notch));
        assert!(values.is_sorted_by(|a, b| a < b), "{range}: {values:?}");
    }
}

#[test]
fn the_start_has_a_time_step() {
    let text = r#"//! start = [{ run = "copy", over = 1 }]
@group(0) @binding(0) var<uniform> time_step: f32;
@group(0) @binding(1) var<storage, read_write> seen: f32;
@compute @workgroup_size(1)
fn copy() { seen = time_step; }"#;
    assert_eq!(buffer(text, "seen"), [(1.0_f32 / 60.0).to_bits()]);
}

#[test]
fn the_readout_counts_nothing_once_a_frame_launches_nothing() {
    let step = r#"{ run = "add", over = "count" }"#;
    let repeated = format!(r#"{{ repeat = "count - 1", steps = [{step}] }}"#);
    let book = library::book();
    let text = changed(COUNTER, step, &repeated);
    let program = program::compile(text::Name::new("own.wgsl"), &text, &book).unwrap();
    let mut lab = program.open(&book, plan::Device::default());
    for (count, invocations) in [("5", 256.0), ("1", 0.0)] {
        lab.settings.set("count", count).unwrap();
        lab.frame(0.01, lab::View::new(64.0, 64.0));
        let reading = lab.readings().reading("invocations").unwrap();
        assert_eq!(reading.number(), Some(invocations));
    }
}
