//! The slips in `slips.wgsl` and `textures.wgsl`, wherever a reader can make them.

use compiler::{proofread, vet};
use coursework::exercise::{Case, Exercise, Verdict, YOURS};
use grader::grade;
use interpreter::{Kind, Request, check};
use lab::edit::Kernel;
use wgsl::listing::{Listing, Remark, RemarkKind};
use wgsl::{Files, Shader};

use crate::flaw;

const CASES: &str = include_str!("slips.wgsl");
const TEXTURE_CASES: &str = include_str!("textures.wgsl");
const KERNEL: &str =
    "@compute @workgroup_size(64) fn main(@builtin(global_invocation_id) id: vec3u) {";

struct Slip {
    name: &'static str,
    text: String,
    line: u32,
    message: &'static str,
}

fn given() -> &'static str {
    declarations(CASES)
}

fn declarations(cases: &str) -> &str {
    cases.split("\n//// ").next().unwrap()
}

fn slips() -> impl Iterator<Item = Slip> {
    slips_in(CASES)
}

fn slips_in(cases: &'static str) -> impl Iterator<Item = Slip> {
    cases.split("\n//// ").skip(1).map(|case| {
        let (name, rest) = case.split_once('\n').unwrap();
        let (code, message) = rest.split_once("// => ").unwrap();
        let text = if code.starts_with(' ') {
            format!("{KERNEL}\n{code}}}\n")
        } else {
            format!("\n{code}")
        };
        let line = text
            .lines()
            .position(|line| line.ends_with("// here"))
            .unwrap() as u32
            + 1;
        Slip {
            name,
            text,
            line,
            message: message.trim_end(),
        }
    })
}

fn reads_as(message: &str, expected: &str) -> bool {
    match expected.split_once('…') {
        None => message == expected,
        Some((start, end)) => message.strip_prefix(start).is_some_and(|rest| {
            rest.char_indices()
                .any(|(at, _)| reads_as(&rest[at..], end))
        }),
    }
}

/// `tell` gives the file, the line and the message for a reader's text. All failures are shown
/// together.
fn hold_each(
    slips: impl Iterator<Item = Slip>,
    file: &str,
    tell: impl Fn(&str) -> Option<(String, u32, String)>,
) {
    let mut failures = Vec::new();
    for slip in slips {
        match tell(&slip.text) {
            Some((told, line, message))
                if (told.as_str(), line) == (file, slip.line)
                    && reads_as(&message, slip.message)
                    && flaw(&message).is_none() => {}
            told => failures.push(format!("{}, on line {}: {told:?}", slip.name, slip.line)),
        }
    }
    assert!(
        failures.is_empty(),
        "{} slips are badly told:\n{}",
        failures.len(),
        failures.join("\n")
    );
}

fn first(remarks: Vec<Remark>) -> Option<(String, u32, String)> {
    remarks
        .into_iter()
        .next()
        .map(|remark| (remark.file, remark.line, remark.message))
}

fn exercise() -> Exercise {
    Exercise {
        given: given().to_owned(),
        setup: "fn setup(n: u32) {}".to_owned(),
        answer: format!("{KERNEL}}}"),
        cases: vec![Case {
            n: 1,
            dispatches: vec![("main".to_owned(), [1; 3])],
            lengths: Default::default(),
            budget: Default::default(),
            budget_each: Default::default(),
        }],
        compare: Default::default(),
        tolerance: 0.0,
    }
}

fn refusal(exercise: &Exercise, text: &str) -> Option<(String, u32, String)> {
    match grade(exercise, text).unwrap() {
        Verdict::Refused(remarks) => first(remarks),
        _ => None,
    }
}

const FLOW_STEP: &str = "flow/step.wgsl";
const FLOW_BINDING: &str =
    "@group(0) @binding(1) var<storage, read_write> particles: array<Particle>;";
const FLOW_UNIFORMS: &str = "flow/uniforms.wgsl";

/// The reader's text in place of a lab's first file, and the given declarations in its second.
fn lab(text: &str) -> (Kernel, Files) {
    let kernel = Kernel {
        shader: Shader::new(FLOW_STEP, &[]),
        lanes: 64,
        indirect: false,
        locked: false,
        supplied: Vec::new(),
    };
    let files = [
        // It shares the first line, so that no slip moves to another.
        (FLOW_STEP, format!("{FLOW_BINDING} {text}")),
        (
            FLOW_UNIFORMS,
            library::book().named(FLOW_UNIFORMS).unwrap().text.clone() + given(),
        ),
    ];
    (
        kernel,
        files
            .into_iter()
            .map(|(path, text)| (path.to_owned(), text))
            .collect(),
    )
}

fn compile_finding(parts: &[&str]) -> Option<(String, u32, String)> {
    let report = check(&parts.concat(), &Request::new([1; 3], 64)).unwrap();
    let finding = report
        .findings
        .into_iter()
        .find(|finding| finding.kind == Kind::Compile)?;
    Some((String::new(), finding.line, finding.message))
}

#[test]
fn the_checker_tells_each_slip() {
    hold_each(slips(), "", |text| compile_finding(&[text, given()]));
}

#[test]
fn the_checker_tells_each_slip_with_a_texture() {
    hold_each(slips_in(TEXTURE_CASES), "", |text| {
        compile_finding(&[text, given(), declarations(TEXTURE_CASES)])
    });
}

#[test]
fn an_exercise_tells_each_slip_while_it_is_typed_and_when_it_is_graded() {
    let exercise = exercise();
    hold_each(slips(), YOURS, |text| {
        first(proofread(&exercise.listing(text)))
    });
    hold_each(slips(), YOURS, |text| refusal(&exercise, text));
}

/// This is no slip in a lab, where a kernel's own declaration replaces one in a file that it uses.
const REDECLARATION: &str = "a name that is given already";

#[test]
fn a_lab_lets_an_edit_declare_a_given_name_again() {
    let slip = slips().find(|slip| slip.name == REDECLARATION).unwrap();
    let (kernel, files) = lab(&slip.text);
    let linked = kernel.link(&library::book(), &files);
    assert_eq!(first(proofread(&linked.listing)), None);
    assert!(linked.source.contains("fn weigh()"));
}

#[test]
fn a_lab_tells_each_slip_while_it_is_typed_and_when_it_is_run() {
    let slips = || slips().filter(|slip| slip.name != REDECLARATION);
    hold_each(slips(), FLOW_STEP, |text| {
        let (kernel, files) = lab(text);
        first(proofread(&kernel.link(&library::book(), &files).listing))
    });
    hold_each(slips(), FLOW_STEP, |text| {
        let (kernel, files) = lab(text);
        first(vet(&kernel, &library::book(), &files, false).err()?)
    });
}

#[test]
fn an_answer_with_no_kernel_is_told_so_in_its_own_file() {
    for (text, line, words) in [
        (
            "",
            1,
            "there is no `@compute` function called `main`. Add one.",
        ),
        ("\n\nfn main() {}", 3, "`main` is not marked as a kernel"),
        (
            "\n@compute @workgroup_size(64)\nfn mian() {}",
            3,
            "Rename this one",
        ),
    ] {
        let (file, told, message) = refusal(&exercise(), text).unwrap();
        assert!(
            (file.as_str(), told) == (YOURS, line) && message.contains(words),
            "{file}:{told}: {message}"
        );
    }
}

#[test]
fn given_code_that_an_answer_breaks_points_back_at_the_answer() {
    let given = "fn caller() -> f32 {\n    return damping(1.0);\n}";
    for (answer, message) in [
        (
            "\nfn dampin(x: f32) -> f32 { return x; }",
            "nothing is called `damping`. The nearest name is `dampin`, on line 2 of your code: \
             make the two agree.",
        ),
        (
            "\nfn damping(x: f32, y: f32) -> f32 { return x; }",
            "`damping`, declared on line 2 of your code, takes 2 arguments, and is given 1. Give \
             it `x` and `y`.",
        ),
    ] {
        let told = first(proofread(&Listing::new([
            (YOURS, answer),
            ("given", given),
        ])));
        assert_eq!(told, Some(("given".to_owned(), 2, message.to_owned())));
    }
}

#[test]
fn operators_that_wgsl_does_order_need_no_brackets() {
    for value in [
        "a & b & ~a",
        "(a + b) << (a * 2u)",
        "-i >> a",
        "a << b == a >> b",
        "a + b * a == b % a && a < b && !(a > b)",
        "a < b || a > b || (a == b && b == 0u)",
        "bitcast<u32>(1.5e-3) ^ array<u32, 2>(a, b)[a - b] ^ *&counts[0]",
        "vec2<u32>(a) >= vec2<u32>(b)",
    ] {
        let text = format!(
            "fn f(a: u32, b: u32, i: i32) {{ let value = {value}; atomicStore(&bins[0], a); }}"
        );
        assert_eq!(proofread(&exercise().listing(&text)), [], "{value}");
    }
}

#[test]
fn a_slip_in_a_very_long_function_is_not_searched_for() {
    // Empty statements are quick to parse, and count as much as any.
    let tell = |slip: &str| {
        let text = format!(
            "\nfn long() {{ var weight = 1.0; {}\n{slip} }}",
            ";".repeat(20_000)
        );
        let (_, line, message) = first(proofread(&exercise().listing(&text))).unwrap();
        assert_eq!(flaw(&message), None, "{message}");
        (line, message.contains("too long to search"))
    };
    assert_eq!(tell("counts[0] = weight;"), (3, false));
    assert_eq!(tell("atomicAdd(&bins[0], weight);"), (2, true));
}

#[test]
fn a_quotation_is_not_taken_for_the_name_of_a_line() {
    let listing = Listing::new([(YOURS, "fn f() { position line = 1; }")]);
    let remark = listing.remark(
        RemarkKind::Compile,
        1,
        None,
        "`position line = 1` is on line 1",
    );
    assert_eq!(remark.message, "`position line = 1` is on line 1");
}
