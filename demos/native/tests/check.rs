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
    let output = command
        .arg("check")
        .args(arguments.split(' '))
        .current_dir(&folder)
        .output()
        .unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap(),
    )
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
        ("--workgroups 2 --set FACTOR=10", [0, 10, 20, 30]),
        (
            "--workgroups 2 --uniform params=100,1.5",
            [103, 105, 107, 109],
        ),
        (
            "--workgroups 2 --buffer data=zeros --uniform params=1",
            [1; 4],
        ),
        (
            "--workgroups 2 --uniform params=100.0,2",
            [104, 106, 108, 110],
        ),
        (
            "--workgroups 2 --uniform params=0,0x40000000",
            [4, 6, 8, 10],
        ),
        (
            "--workgroups 2 --set FACTOR=1 --buffer data=7,-1,0.5f,0xff",
            [7, u32::MAX, 0x3f00_0000, 255],
        ),
        (
            "--workgroups 2 --set FACTOR=1 --buffer data=floats",
            [0.0, 1.0, 2.0, 3.0].map(f32::to_bits),
        ),
        ("--indirect data --buffer data=1,1,1,5", [2, 2, 1, 5]),
        ("--workgroups 1 --entry long", [1000, 1, 2, 3]),
    ] {
        assert_eq!(
            report(options),
            (0, json!({"findings": [], "buffers": {"data": data}})),
            "{options}"
        );
    }
}

#[test]
fn findings_have_a_kind_a_line_and_a_message() {
    for (options, kind, line) in [
        ("--workgroups 3", "out-of-bounds", 6),
        ("--workgroups 1 --entry racy", "race", 9),
        ("--workgroups 1 --entry long --budget 500", "budget", 12),
        ("--workgroups 1 --set FACTOR=-1", "compile", 4),
        ("--workgroups 0", "untested", 5),
        ("--indirect data", "untested", 5),
        ("--indirect data --buffer data=70000,1,1", "untested", 5),
    ] {
        let (status, report) = report(options);
        let message = report["findings"][0]["message"].as_str().unwrap();
        assert_eq!(
            (status, &report["findings"]),
            (
                1,
                &json!([{"kind": kind, "line": line, "message": message}])
            )
        );
        let (_, text) = check(KERNEL, &format!("k.wgsl --words 4 {options}"));
        assert!(
            text.starts_with(&format!("k.wgsl:{line}: {kind}: {message}\n")),
            "{text}"
        );
    }
}

#[test]
fn kernels_from_the_field_give_their_expected_results() {
    let read = |name: &str| {
        std::fs::read(format!(
            "{}/tests/kernels/{name}",
            env!("CARGO_MANIFEST_DIR")
        ))
        .unwrap()
    };
    let table: serde_json::Map<String, Value> =
        serde_json::from_slice(&read("expected.json")).unwrap();
    for (name, expected) in table {
        let options: Vec<String> = serde_json::from_value(expected["args"].clone()).unwrap();
        let (status, text) = check(
            read(&format!("{name}.wgsl")),
            &format!("k.wgsl --json {}", options.join(" ")),
        );
        let report: Value = serde_json::from_str(&text).expect(&text);
        assert_eq!(
            report["findings"][0]["kind"], expected["finding"],
            "{name}: {text}"
        );
        assert_eq!(status, i32::from(!expected["finding"].is_null()), "{name}");
        for (buffer, words) in expected["buffers"].as_object().into_iter().flatten() {
            assert_eq!(&report["buffers"][buffer], words, "{name}");
        }
    }
}

/// What is printed for a kernel with this body, run as one workgroup.
fn printed(body: &str, options: &str) -> String {
    let kernel = format!(
        "struct Item {{ place: vec2f, charge: i32 }} \
        struct Params {{ step: f32, size: vec2u, count: u32 }}
        @group(0) @binding(0) var<storage, read_write> items: array<Item>;
        @group(0) @binding(1) var<storage> keys: array<u32>;
        @group(0) @binding(2) var<uniform> params: Params; var<workgroup> tally: atomic<u32>;
        @compute @workgroup_size(16) fn main(@builtin(local_invocation_index) lane: u32) {{
            {body}
        }}"
    );
    check(
        kernel,
        format!("k.wgsl --workgroups 1 --words 64 {options}").trim(),
    )
    .1
}

#[test]
fn contents_are_filled_and_printed_in_their_declared_types() {
    let text = printed("items[lane].place *= 0.5; items[lane].charge *= -1;", "");
    assert!(
        text.contains("no findings\nitems = [0.0, 0.5, -2, _, 2.0, 2.5, -6, _,"),
        "{text}"
    );
}

#[test]
fn a_run_that_proves_little_says_what_to_set() {
    let guarded = "items[lane].charge = 0;\nif lane < params.count { items[lane].place.x = 1.0; }";
    for (body, options, words) in [
        (
            guarded,
            "",
            "k.wgsl:7: untested: the access on line 7 never ran. `params` was left at zero",
        ),
        (guarded, "", "`--uniform params=step,0,size.x,size.y,count`"),
        (
            guarded,
            "--uniform params=0.5",
            "The rest of `params` was left at zero",
        ),
        (
            guarded,
            "--uniform params=0,0,0,0,16",
            "k.wgsl: no findings\n",
        ),
        (
            guarded,
            "--uniform params=zeros",
            "no findings, but the access on line 7 never ran",
        ),
        (
            "items[lane].place *= params.step;",
            "",
            "k.wgsl: no findings\n",
        ),
        (
            "if keys[lane] > 5000 { items[0].charge = 1; }",
            "",
            "k.wgsl:6: untested: nothing was written",
        ),
        (
            "var sum = 0u;\nfor (var at = 0u; at < params.count; at++) { sum += keys[at]; }\n\
             items[lane].charge = i32(sum);",
            "",
            "k.wgsl:7: untested",
        ),
        (
            "atomicAdd(&tally, params.count); items[lane].charge = i32(atomicLoad(&tally));",
            "",
            "untested: nothing orders the atomics",
        ),
        (
            "_ = keys[lane];",
            "",
            "k.wgsl:5: untested: nothing was written",
        ),
    ] {
        let text = printed(body, options);
        assert!(text.contains(words), "{body} {options}: {text}");
    }
}

#[test]
fn a_finding_that_rests_on_invented_data_says_how_to_repeat_it() {
    for (body, invented) in [
        ("items[keys[lane]].charge = 1;", "--buffer keys=small"),
        (
            "if items[lane].charge < 0 { items[0].place.x = 1.0; }",
            "--buffer items=random",
        ),
        (
            "if fract(items[lane].place.y) > 0.0 { items[0].charge = 1; }",
            "--buffer items=small",
        ),
        (
            "if keys[lane + 32] + keys[lane + 40] + keys[lane + 44] + keys[lane + 48] == 0 \
             { items[0].charge = 1; }",
            "--buffer keys=zeros",
        ),
    ] {
        let text = printed(body, "");
        assert!(
            text.contains(": race: ") && text.contains(&format!("invented data, `{invented}`")),
            "{text}"
        );
        let repeated = printed(body, invented);
        assert!(
            repeated.contains(": race: ") && !repeated.contains("invented"),
            "{repeated}"
        );
    }
    assert!(printed("items[lane * params.count].charge = 1;", "").contains("invented uniform"));
    assert!(
        printed("items[keys[0]].charge = 1;", "")
            .contains("every kind of data that was invented for `keys`")
    );
    let regardless = printed("items[0].charge = i32(keys[lane]);", "");
    assert!(
        regardless.contains(": race: ") && !regardless.contains("invented"),
        "{regardless}"
    );

    // Lane 0 has the least of keys that count, and so always sees the right answer.
    let least = printed(
        "atomicMax(&tally, ~keys[lane + 16]); \
         if lane == 0 { items[0].charge = i32(atomicLoad(&tally)); }",
        "",
    );
    assert!(
        least.contains(": order: ") && least.contains("invented data"),
        "{least}"
    );
}

#[test]
fn the_seed_and_the_lane_width_choose_the_wrong_answer() {
    let total = |options| {
        report(&format!("--workgroups 1 --entry racy {options}")).1["buffers"]["data"][0].clone()
    };
    assert_eq!(total("--lanes 64"), 1);
    assert_eq!(total("--lanes 1 --seed 5"), total("--lanes 1 --seed 5"));
    assert_ne!(total("--lanes 1 --seed 5"), total("--lanes 1 --seed 6"));
}

#[test]
fn a_file_saved_on_windows_gives_the_same_result() {
    let arguments = "k.wgsl --words 4 --workgroups 3 --json";
    let windows = format!("\u{feff}{}", KERNEL.replace('\n', "\r\n"));
    let wide: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for file in [
        windows.into_bytes(),
        wide,
        KERNEL.replace('\n', "\r").into_bytes(),
    ] {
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
        (
            "k.wgsl --words 4 --workgroups 1 --entry rcay",
            "the nearest is `racy`",
        ),
        (
            "k.wgsl --words 4 --workgroups 1 --set FACTR=1",
            "the nearest is `FACTOR`",
        ),
        (
            "k.wgsl --words 4 --workgroups 1 --buffer dta=zeros",
            "the nearest is `data`",
        ),
        (
            "k.wgsl --words 4 --workgroups 1 --buffer data=5000000000",
            "cannot hold 5000000000",
        ),
        (
            "k.wgsl --words 4 --workgroups 1 --buffer data=1,2x",
            "`2x` is not a 32-bit number",
        ),
        (
            "k.wgsl --words 4 --workgroups 1 --buffer data=zeroes",
            "one of: counting",
        ),
        (
            "k.wgsl --words 4 --workgroups 1 --uniform params=1.5",
            "`params.add` has type u32",
        ),
        (
            "k.wgsl --words 4 --workgroups 1 --uniform params=1,2,3",
            "too many for the uniform `params`",
        ),
        ("k.wgsl --workgroups 1", "`data` has no length of its own"),
        ("k.wgsl --words 4 --workgroups 1 --lanes 0", "1..=256"),
        (
            "gone.wgsl --words 4 --workgroups 1",
            "cannot read gone.wgsl",
        ),
    ] {
        let (status, text) = check(KERNEL, arguments);
        assert!(
            status == 2 && text.contains(words),
            "{arguments}: {status}, {text}"
        );
    }
    for (file, words) in [
        (" ".repeat(300_000), "256 KiB"),
        (KERNEL.replace("main", "other"), "other, racy, long"),
    ] {
        let (status, text) = check(file, "k.wgsl --words 4 --workgroups 1");
        assert!(status == 2 && text.contains(words), "{status}, {text}");
    }
}
