use std::process::Command;

use serde_json::{Value, json};

const KERNEL: &str = "struct Params { add: u32, scale: f32 }
@group(0) @binding(0) var<storage, read_write> data: array<u32>;
@group(0) @binding(1) var<uniform> params: Params;
override FACTOR = 2u;
@compute @workgroup_size(2) fn main(@builtin(global_invocation_id) id: vec3u) {
    data[id.x + id.y * 2] = data[id.x + id.y * 2] * FACTOR + params.add + u32(params.scale * 2);
}
@compute @workgroup_size(64) fn racy() {
    data[0] += 1;
}
@compute @workgroup_size(1) fn long() {
    for (var round = 0; round < 1000; round++) { data[0]++; }
}
";

/// The exit status, and all that was printed.
fn check(file: impl AsRef<[u8]>, arguments: &str) -> (i32, String) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("k.wgsl"), file).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_particle-lab"));
    let output = command.arg("check").args(arguments.split(' ')).current_dir(&folder).output().unwrap();
    (output.status.code().unwrap(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

fn report(options: &str) -> (i32, Value) {
    let (status, text) = check(KERNEL, &format!("k.wgsl --words 4 --json {options}"));
    (status, serde_json::from_str(&text).expect(&text))
}

#[test]
fn options_decide_what_runs_and_on_what() {
    for (options, data) in [
        ("--workgroups 2", [0, 2, 4, 6]),
        ("--workgroups 1,2,1", [0, 2, 4, 6]),
        ("--workgroups 0", [0, 1, 2, 3]),
        ("--workgroups 2 --set FACTOR=10", [0, 10, 20, 30]),
        ("--workgroups 2 --uniform params=100,1.5", [103, 105, 107, 109]),
        ("--workgroups 2 --buffer data=zeros --uniform params=1", [1; 4]),
        ("--workgroups 0 --buffer data=7,-1,0.5,0xff", [7, u32::MAX, 0x3f00_0000, 255]),
        ("--workgroups 0 --buffer data=floats", [0.0, 1.0, 2.0, 3.0].map(f32::to_bits)),
        ("--indirect data --buffer data=1,1,1,5", [2, 2, 1, 5]),
        ("--workgroups 1 --entry long", [1000, 1, 2, 3]),
    ] {
        assert_eq!(report(options), (0, json!({"findings": [], "buffers": {"data": data}})), "{options}");
    }
}

#[test]
fn findings_have_a_kind_a_line_and_a_message() {
    for (options, kind, line) in [
        ("--workgroups 3", "out-of-bounds", 6),
        ("--workgroups 1 --entry racy", "race", 9),
        ("--workgroups 1 --entry long --budget 500", "budget", 12),
        ("--workgroups 1 --set FACTOR=-1", "compile", 4),
    ] {
        let (status, report) = report(options);
        let message = report["findings"][0]["message"].as_str().unwrap();
        assert_eq!(
            (status, &report["findings"]),
            (1, &json!([{"kind": kind, "line": line, "message": message}]))
        );
        let (_, text) = check(KERNEL, &format!("k.wgsl --words 4 {options}"));
        assert!(text.starts_with(&format!("k.wgsl:{line}: {kind}: {message}\n")), "{text}");
    }
}

#[test]
fn the_seed_and_the_lane_width_choose_the_wrong_answer() {
    let total =
        |options| report(&format!("--workgroups 1 --entry racy {options}")).1["buffers"]["data"][0].clone();
    assert_eq!(total("--lanes 64"), 1);
    assert_eq!(total("--lanes 1 --seed 5"), total("--lanes 1 --seed 5"));
    assert_ne!(total("--lanes 1 --seed 5"), total("--lanes 1 --seed 6"));
}

#[test]
fn a_file_saved_on_windows_gives_the_same_result() {
    let arguments = "k.wgsl --words 4 --workgroups 3 --json";
    let windows = format!("\u{feff}{}", KERNEL.replace('\n', "\r\n"));
    let wide: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for file in [windows.into_bytes(), wide, KERNEL.replace('\n', "\r").into_bytes()] {
        assert_eq!(check(file, arguments), check(KERNEL, arguments));
    }
}

#[test]
fn bad_usage_is_named_and_exits_with_2() {
    for (arguments, words) in [
        ("k.wgsl --words 4", "--workgroups"),
        ("k.wgsl --words 0 --workgroups 1", "out of range"),
        ("k.wgsl --words 4 --workgroups 1,000", "thousands"),
        ("k.wgsl --words 4 --workgroups 1,1,1,1", "X,Y,Z"),
        ("k.wgsl --words 4 --workgroups 70000", "limit of 65,535"),
        ("k.wgsl --words 4 --workgroups 1 --entry rcay", "the nearest is `racy`"),
        ("k.wgsl --words 4 --workgroups 1 --set FACTR=1", "the nearest is `FACTOR`"),
        ("k.wgsl --words 4 --workgroups 1 --buffer dta=zeros", "the nearest is `data`"),
        ("k.wgsl --words 4 --workgroups 1 --buffer data=5000000000", "not a 32-bit number"),
        ("k.wgsl --words 4 --workgroups 1 --lanes 0", "1..=256"),
        ("gone.wgsl --words 4 --workgroups 1", "cannot read gone.wgsl"),
    ] {
        let (status, text) = check(KERNEL, arguments);
        assert!(status == 2 && text.contains(words), "{arguments}: {status}, {text}");
    }
    for (file, words) in
        [(" ".repeat(300_000), "256 KiB"), (KERNEL.replace("main", "other"), "other, racy, long")]
    {
        let (status, text) = check(file, "k.wgsl --words 4 --workgroups 1");
        assert!(status == 2 && text.contains(words), "{status}, {text}");
    }
}
