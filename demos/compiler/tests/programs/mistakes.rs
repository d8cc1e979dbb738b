use crate::{BOIDS, COUNTER, changed, check, mistakes};

const STEP: &str = r#"{ run = "add", over = "count" }"#;

#[track_caller]
fn assert_refused(text: &str, line: u32, words: &[&str]) {
    for text in [
        text.to_owned(),
        format!("\u{feff}{}", text.replace('\n', "\r\n")),
    ] {
        let found = mistakes(&text);
        assert_eq!(found.len(), 1, "{words:?}: {found:?}");
        let says_all = words.iter().all(|word| found[0].message.contains(word));
        assert!(
            found[0].line == line && says_all,
            "line {line}, {words:?}: {found:?}"
        );
    }
}

#[test]
fn a_misspelt_name_gets_its_line_and_the_nearest() {
    for (from, to, line, nearest) in [
        ("//! sizes", "//! szies", 2, "sizes"),
        ("start = 5", "strat = 5", 1, "start"),
        ("{ values =", "{ valeus =", 2, "values"),
        (r#"values = "count""#, r#"values = "2 * cuont""#, 2, "count"),
        (
            r#"values = "count""#,
            r#"values = "cail(count)""#,
            2,
            "ceil",
        ),
        (r#"run = "add""#, r#"run = "addd""#, 4, "add"),
        ("over =", "ovre =", 4, "over"),
        (STEP, r#"{ clear = "value" }"#, 4, "values"),
        (STEP, r#"{ swap = ["values", "valuse"] }"#, 4, "values"),
        (
            "count: u32,",
            "count: u32,\n    timestep: f32,",
            7,
            "time_step",
        ),
    ] {
        let suggestion = format!("the nearest is `{nearest}`");
        assert_refused(&changed(COUNTER, from, to), line, &[&suggestion]);
    }
    let text = changed(
        COUNTER,
        "//! sizes",
        "//! controls.sped = { start = 1, range = [0, 2] }\n//! sizes",
    );
    assert_refused(
        &changed(&text, "count: u32,", "count: u32, speed: f32,"),
        7,
        &["the nearest is `sped`"],
    );
    assert_refused(
        &changed(BOIDS, r#""look""#, r#""lok""#),
        13,
        &["the nearest is `look`"],
    );
    assert_refused(
        &changed(BOIDS, "trails", "trials"),
        13,
        &["the nearest is `trails`"],
    );
}

#[test]
fn any_other_mistake_gets_its_line_and_its_cause() {
    for (from, to, line, cause) in [
        ("start = []", "start = [", 4, "not valid TOML"),
        ("start = []", "start = 3", 3, "a list"),
        ("start = 5", "start = .5", 1, "a number in full"),
        ("start = 5", "start = 1M", 1, "a number in full"),
        ("start = 5", "start = −5", 1, "a plain `-`"),
        (
            "start = []",
            "start = [{ clear = 'values' }",
            4,
            "may lack a `]`",
        ),
        (
            "{ start = 5, range = [1, 4000000000] }",
            "5",
            1,
            "needs a `start`",
        ),
        ("start = 5", "start = 5, max = 9", 1, "`start`, `range`"),
        (
            r#"over = "count""#,
            r#"over = "values""#,
            4,
            "`count`, `width`, `height`",
        ),
        (r#""add""#, "“add”", 4, "curly quotes"),
        ("start = []", "start\u{a0}= []", 3, "no-break space"),
        (
            "struct Settings",
            "override count = 1u;\nstruct Settings",
            1,
            "cannot set",
        ),
        ("start = 5, ", "", 1, "needs a `start`"),
        ("start = 5", "start = 0", 1, "outside its range"),
        ("start = 5", "start = 2.5", 1, "whole number"),
        ("[1, 4000000000]", "[9, 1]", 1, "upwards"),
        ("[1, 4000000000]", "[-1, 9]", 1, "does not fit its type"),
        ("controls.count", "controls.width", 1, "another name"),
        (
            r#"{ values = "count" }"#,
            "{}",
            9,
            "`values` needs one formula",
        ),
        (
            r#"values = "count""#,
            r#"values = "count, 2""#,
            2,
            "one formula",
        ),
        (
            r#"values = "count""#,
            r#"values = "count - 6""#,
            2,
            "gives -1",
        ),
        (r#"values = "count""#, r#"values = "0 / 0""#, 2, "NaN"),
        (
            r#"values = "count""#,
            r#"values = "(count""#,
            2,
            "expected `)`",
        ),
        (
            r#"over = "count""#,
            r#"over = "100,000""#,
            4,
            "thousands separator",
        ),
        (r#", over = "count""#, "", 4, "exactly one of"),
        (STEP, r#""add""#, 4, "a step is a table"),
        (STEP, r#"{ repeat = "2" }"#, 4, "`steps`"),
        (
            STEP,
            r#"{ swap = ["values", "values"] }"#,
            4,
            "different names",
        ),
        (STEP, "", 1, "runs nothing"),
        (
            "start = []",
            r#"show = { image = "values" }"#,
            3,
            "this is a buffer",
        ),
        ("count: u32,", "count: u32, pointer: f32,", 6, "`vec2f`"),
        ("@binding(1)", "@binding(63)", 9, "below 62"),
        (
            "@group(0) @binding(1)",
            "@group(1) @binding(1)",
            9,
            "group(0)",
        ),
        (
            "struct Settings",
            "const lab_own = 1;\nstruct Settings",
            5,
            "kept for",
        ),
        (
            "@compute",
            "//! title = \"Late\"\n@compute",
            10,
            "before all of the code",
        ),
        ("+= id.x", "+= id.q", 13, "q"),
    ] {
        assert_refused(&changed(COUNTER, from, to), line, &[cause]);
    }
    assert_refused(&COUNTER.replace("//!", "//"), 1, &["has none"]);
}

#[test]
fn a_size_or_a_repeat_past_its_limit_is_refused() {
    let repeated = |times: u32, step: &str| format!("{{ repeat = {times}, steps = [{step}] }}");
    for (from, to, line, cause) in [
        ("start = 5", "start = 4000000000".to_owned(), 2, "limit"),
        (
            r#"over = "count""#,
            r#"over = "5000000""#.to_owned(),
            4,
            "65,535",
        ),
        (
            r#"over = "count""#,
            r#"over = "65535, 65535, 9""#.to_owned(),
            4,
            "invocations",
        ),
        (STEP, repeated(4_000_000_000, STEP), 4, "8,192 steps"),
        (
            STEP,
            repeated(99, &repeated(99, &repeated(99, STEP))),
            4,
            "8,192 steps",
        ),
        (STEP, vec![STEP; 300].join(", "), 4, "limit of 256"),
    ] {
        assert_refused(&changed(COUNTER, from, &to), line, &[cause]);
    }
}

/// Nothing that can be typed into a header may panic.
#[test]
fn a_damaged_header_is_run_or_refused_on_one_of_the_files_lines() {
    let mut random = fastrand::Rng::with_seed(1);
    let pieces = [
        "\"",
        "{",
        "}",
        "[",
        "]",
        ",",
        "-",
        "0",
        "9999999999",
        ".",
        "é",
        "=",
        " ",
        "e",
    ];
    let header_bytes = COUNTER.find("struct").unwrap();
    let mut refused = 0;
    for _ in 0..400 {
        let mut text = COUNTER.to_owned();
        let at = random.usize(..header_bytes - 3);
        text.replace_range(at..at + random.usize(..3), random.choice(pieces).unwrap());
        let found = mistakes(&text);
        let lines = 1..=text.lines().count() as u32;
        assert!(
            found.iter().all(|one| lines.contains(&one.line)),
            "{text}\n{found:?}"
        );
        refused += found.len();
    }
    assert!((200..400).contains(&refused), "{refused}");
}

#[test]
fn the_checker_reports_a_mistake_as_the_compiler_does() {
    let text = changed(COUNTER, "over =", "ovre =");
    assert_eq!(check(&text).report.findings, mistakes(&text));
}

#[test]
fn a_block_comment_may_stand_before_the_header_and_hide_lines_of_it() {
    let text = format!("/* Mine.\n//! title = 3\n*/\n{COUNTER}");
    assert_eq!(mistakes(&text), []);
    assert_refused(&changed(&text, "//! sizes", "//! szies"), 5, &["`sizes`"]);
}
