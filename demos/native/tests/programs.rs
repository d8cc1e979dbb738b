//! Gives the command a program file, which runs on a real device.

use std::fs;
use std::path::Path;
use std::process::Command;

use image::RgbImage;
use tempfile::{TempDir, tempdir};

const BOIDS: &str = include_str!("../../../shaders/programs/boids.wgsl");

/// Returns the exit status, and all that was printed.
fn particle_lab(arguments: &str, folder: &Path) -> (i32, String) {
    let output = Command::new(env!("CARGO_BIN_EXE_particle-lab"))
        .args(arguments.split(' '))
        .current_dir(folder)
        .output()
        .unwrap();
    let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    (output.status.code().unwrap(), printed)
}

fn saved(text: &str) -> TempDir {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("own.wgsl"), text).unwrap();
    folder
}

#[track_caller]
fn shot(text: &str, options: &str) -> (RgbImage, String) {
    let folder = saved(text);
    let (status, printed) = particle_lab(
        &format!("shot own.wgsl --out a.png {options}"),
        folder.path(),
    );
    assert_eq!(status, 0, "{printed}");
    (
        image::open(folder.path().join("a.png"))
            .unwrap()
            .into_rgb8(),
        printed,
    )
}

#[test]
fn boids_are_shot_timed_listed_and_checked() {
    let (picture, printed) = shot(BOIDS, "--set count=300 --size 200x100 --frames 9");
    assert!(
        printed.contains("5 workgroups, 320 invocations, 20 idle"),
        "{printed}"
    );
    for (more, less) in [(0, 2), (2, 0)] {
        let tinted = picture
            .pixels()
            .filter(|pixel| pixel[more] > pixel[less].saturating_add(60));
        assert!(tinted.count() > 200);
    }

    let folder = saved(BOIDS);
    let run = |arguments| particle_lab(arguments, folder.path());
    assert!(
        run("list own.wgsl")
            .1
            .contains("Sight: 5 to 100 px (default 30)")
    );
    let (_, timed) = run("bench own.wgsl --quick --count 100 --size 64x64 --json rows.json");
    assert!(
        timed.contains("ms a frame") && timed.contains("128 invocations"),
        "{timed}"
    );
    let rows = fs::read_to_string(folder.path().join("rows.json")).unwrap();
    let rows: serde_json::Value = serde_json::from_str(&rows).unwrap();
    assert!(rows["rows"][0]["ms"].as_f64().unwrap() > 0.0);

    let (status, json) = run("check own.wgsl --json --frames 2 --size 50x40 --set count=20");
    let report: serde_json::Value = serde_json::from_str(&json).unwrap();
    assert_eq!((status, &report["findings"]), (0, &serde_json::json!([])));
    assert_eq!(report["buffers"]["boids"].as_array().unwrap().len(), 20 * 6);
}

#[test]
fn boids_that_step_in_place_get_a_race() {
    let folder = saved(&BOIDS.replace("next_boids[id.x] =", "boids[id.x] ="));
    let (status, printed) = particle_lab("check own.wgsl", folder.path());
    assert!(status == 1 && printed.contains(": race: "), "{printed}");
}

#[test]
fn every_command_gives_a_mistakes_line() {
    let folder = saved(&BOIDS.replace(r#"run = "steer""#, r#"run = "stear""#));
    for command in ["run", "list", "check", "bench", "shot --out a.png"] {
        let (status, printed) = particle_lab(&format!("{command} own.wgsl"), folder.path());
        let says_all =
            printed.contains("own.wgsl:10: ") && printed.contains("the nearest is `steer`");
        assert!(status == 1 && says_all, "{command}: {printed}");
    }
    let folder = saved(BOIDS);
    for (arguments, words) in [
        ("check own.wgsl --set sihgt=9", "the nearest is `sight`"),
        ("shot own.wgsl --out a.png --set sight=900", "5 to 100"),
        ("shot gone.wgsl --out a.png", "cannot read gone.wgsl"),
    ] {
        let (status, printed) = particle_lab(arguments, folder.path());
        assert!(
            status == 2 && printed.contains(words),
            "{arguments}: {printed}"
        );
    }
}

#[test]
fn a_device_gives_the_interpreters_buffers() {
    let text = r#"
//! sizes = { now = 8, next = 8 }
//! start = [{ run = "seed", over = 8 }]
//! frame = [
//!     { repeat = 3, steps = [{ run = "scan", indirect = "groups" }, { swap = ["now", "next"] }] },
//! ]
struct Settings { round: u32 }
@group(0) @binding(0) var<uniform> settings: Settings;
@group(0) @binding(1) var<storage, read_write> now: array<u32>;
@group(0) @binding(2) var<storage, read_write> next: array<u32>;
@group(0) @binding(3) var<storage, read_write> groups: vec3u;
@compute @workgroup_size(4)
fn seed(@builtin(global_invocation_id) id: vec3u) {
    now[id.x] = 1u;
    if id.x == 0u { groups = vec3u(2, 1, 1); }
}
@compute @workgroup_size(4)
fn scan(@builtin(global_invocation_id) id: vec3u) {
    let reach = 1u << settings.round;
    next[id.x] = now[id.x];
    if id.x >= reach { next[id.x] += now[id.x - reach]; }
}"#;
    let sums = "1, 3, 6, 10, 15, 21, 28, 36";
    let (picture, printed) = shot(text, "--frames 2 --size 160x90");
    assert!(printed.contains(&format!("now = {sums}")), "{printed}");
    assert!(
        printed.contains("6 workgroups, 24 invocations"),
        "{printed}"
    );
    assert!(
        picture.pixels().any(|pixel| pixel[2] > 100),
        "the buffers are plotted"
    );
    let (_, checked) = particle_lab("check own.wgsl --frames 2", saved(text).path());
    assert!(checked.contains(&format!("now = [{sums}]")), "{checked}");
}

#[test]
fn textures_swap_and_are_shown() {
    let text = r#"
//! sizes = { heat = "width, height", next_heat = "width, height" }
//! frame = [{ run = "warm", over = "width, height" }, { swap = ["heat", "next_heat"] }]
//! show = { image = "heat" }
@group(0) @binding(0) var heat: texture_2d<f32>;
@group(0) @binding(1) var next_heat: texture_storage_2d<FORMAT, write>;
@compute @workgroup_size(8, 8)
fn warm(@builtin(global_invocation_id) id: vec3u) {
    let added = vec4f(select(0.0, 0.2, id.x < 10u), 0.0, 0.0, 0.0);
    textureStore(next_heat, id.xy, textureLoad(heat, id.xy, 0) + added);
}"#;
    for (format, green) in [
        ("rgba8unorm", 0),
        ("rgba16float", 0),
        ("rgba32float", 0),
        ("r32float", 153),
    ] {
        let (picture, _) = shot(&text.replace("FORMAT", format), "--frames 3 --size 37x21");
        let (warm, cold) = (picture[(9, 20)], picture[(10, 20)]);
        assert!(
            warm[0].abs_diff(153) <= 1 && warm[1].abs_diff(green) <= 1,
            "{format}: {warm:?}"
        );
        assert_eq!(cold.0, [0; 3], "{format}");
    }
}

#[test]
fn an_endless_loop_is_stopped_and_is_not_timed() {
    let folder = saved(&BOIDS.replace("other++", "other += 0u"));
    let line = 1 + BOIDS
        .lines()
        .position(|line| line.contains("other++"))
        .unwrap();
    for command in ["shot --out a.png", "bench --quick"] {
        let arguments = format!("{command} own.wgsl --set count=10 --size 64x64");
        let (status, printed) = particle_lab(&arguments, folder.path());
        let place = format!("own.wgsl:{line}: this loop");
        assert!(
            status == 1 && printed.contains(&place),
            "{command}: {printed}"
        );
    }
}

#[test]
fn an_override_keeps_its_default_whatever_it_is_called() {
    let text = r#"//! start = [{ run = "count", workgroups = 1 }]
override WORKGROUP_SIZE = 3u;
@group(0) @binding(0) var<storage, read_write> total: atomic<u32>;
@compute @workgroup_size(64, WORKGROUP_SIZE)
fn count() { atomicAdd(&total, 1u); }"#;
    let (_, printed) = shot(text, "--frames 1");
    assert!(printed.contains("192"), "{printed}");
}

#[test]
fn round_reaches_a_member_of_any_type_and_leaves_its_neighbours_alone() {
    let text = r#"//! controls.gain = { start = 100, range = [1, 999] }
//! start = [{ repeat = 4, steps = [{ run = "add", over = 1 }] }]
struct Floats { gain: f32, round: f32, width: f32 }
@group(0) @binding(0) var<uniform> floats: Floats;
@group(0) @binding(1) var<uniform> round: i32;
@group(0) @binding(2) var<storage, read_write> sums: array<i32, 2>;
@compute @workgroup_size(1)
fn add() {
    sums[0] += i32(floats.gain * floats.round);
    sums[1] -= round;
}"#;
    let (_, on_gpu) = shot(text, "--frames 1");
    let (_, on_cpu) = particle_lab("check own.wgsl", saved(text).path());
    for printed in [on_gpu, on_cpu] {
        assert!(printed.contains("600, -6"), "{printed}");
    }
}
