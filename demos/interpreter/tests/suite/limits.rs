//! What is past a limit is refused, and what is just within it does not take long.

use std::time::{Duration, Instant};

use interpreter::Request;

use crate::check;

/// Far more than any case needs, and far less than quadratic cost would take.
const PATIENCE: Duration = Duration::from_secs(10);

fn kernel(declarations: &str, body: &str) -> String {
    format!(
        "@group(0) @binding(0) var<storage, read_write> d: array<u32>; {declarations}
        @compute @workgroup_size(1) fn main() {{ var x = d[0]; let b = x > 9; {body} d[0] = x; }}"
    )
}

fn body(text: &str) -> String {
    kernel("", text)
}

/// The pattern for each number from 1, which replaces `#`. The number before replaces `$`.
fn chain(pattern: &str, count: usize) -> String {
    (1..=count)
        .map(|at| {
            pattern
                .replace('#', &at.to_string())
                .replace('$', &(at - 1).to_string())
        })
        .collect()
}

fn nest(open: &str, middle: &str, close: &str, depth: usize) -> String {
    open.repeat(depth) + middle + &close.repeat(depth)
}

/// Functions that each call the one before, from inside this many branches.
fn nested_calls(functions: usize, branches: usize) -> String {
    let call = nest("if x != 7 {", "return f$(x);", "}", branches);
    format!(
        "fn f0(x: u32) -> u32 {{ return x; }} {}",
        chain(
            &format!("fn f#(x: u32) -> u32 {{ {call} return 0; }}"),
            functions
        )
    )
}

fn first_message(text: &str) -> String {
    let start = Instant::now();
    let report = check(text, &Request::new([1; 3], 4)).unwrap();
    assert!(start.elapsed() < PATIENCE, "{text:.300}");
    report
        .findings
        .into_iter()
        .next()
        .map(|finding| finding.message)
        .unwrap_or_default()
}

#[test]
fn kernels_past_a_limit_are_refused() {
    for (text, words) in [
        (body(&" ".repeat(300_000)), "256 KiB"),
        (
            body(&format!("x = {};", nest("(", "x", ")", 50_000))),
            "limit of 127",
        ),
        (
            body(&format!("x = {}x;", "x+".repeat(50_000))),
            "limit of 256",
        ),
        (
            body(&format!("x = {}x;", "~".repeat(50_000))),
            "limit of 256",
        ),
        (body(&nest("{", "", "}", 50_000)), "limit of 127"),
        (
            body(&format!("x = {};", nest("(", "x", ")", 127))),
            "limit of 127",
        ),
        (
            kernel(&nested_calls(58, 40), "x = f58(x);"),
            "blocks nest past the limit of 300",
        ),
        (
            body(&format!("if b {{}} {}", "else if b {}".repeat(9000))),
            "limit of 256",
        ),
        (
            body(&format!("var a: {};", nest("array<", "u32", ",1>", 127))),
            "limit of 127",
        ),
        (
            body(&format!(
                "var a: {};",
                nest("ptr<function,", "u32", ">", 9000)
            )),
            "limit",
        ),
        (kernel(&chain("const c# = 1;", 1001), ""), "limit of 1000"),
        (
            kernel(
                &format!("fn f0() {{}} {}", chain("fn f#() { f$(); }", 900)),
                "f900();",
            ),
            "limit of 64",
        ),
        (
            kernel(
                &format!("fn f0() {{}} {}", chain("fn f#() { f$(); f$(); }", 60)),
                "f60();",
            ),
            "200000 instructions",
        ),
        (
            kernel(
                &format!("const c0 = 1u; {}", chain("const c# = array(c$, c$);", 26)),
                "var c = c26;",
            ),
            "limit",
        ),
        (
            body(&format!(
                "const c0 = 1u; {} var c = c26;",
                chain("const c# = array(c$, c$);", 26)
            )),
            "limit",
        ),
        (
            kernel(
                &format!("override c0 = 1u; {}", chain("override c# = c$ + 1;", 900)),
                "x = c900;",
            ),
            "limit of 300",
        ),
        (body("var a: array<u32, 20000>;"), "65536 bytes"),
        (body("let a = array<u32, 400000000>(); x = a[x];"), "limit"),
        (body(&"x++;".repeat(9000)), "30000 words and marks"),
        (
            kernel("var<workgroup> w: array<u32, 4097>;", "x = w[0];"),
            "16384 bytes",
        ),
        (
            kernel("var<workgroup> w: array<vec3u, 1025>;", "x = w[0].x;"),
            "16384 bytes",
        ),
        (body("").replace("size(1)", "size(16, 17)"), "1 to 256"),
        (body("").replace("size(1)", "size(1, 1, 65)"), "64 along z"),
    ] {
        let message = first_message(&text);
        assert!(message.contains(words), "{message}: {text:.300}");
    }
}

#[test]
fn large_kernels_within_the_limits_run() {
    let variables = chain("var v#=x;", 2500);
    for text in [
        body(&nest("if x + 1 < 99 {", "x++;", "}", 126)),
        body(&nest("for (var i = 0u; i < 1; i++) {", "x++;", "}", 99)),
        body(&format!("x = {};", nest("(", "x", ")", 126))),
        body(&format!("x = {};", nest("abs(", "x", ")", 126))),
        body(&format!(
            "if b {{}} {}",
            "else if x + 1 < 9 { x++; }".repeat(250)
        )),
        kernel(&nested_calls(59, 4), "x = f59(x);"),
        body(&format!("x = {}x;", "x+".repeat(240))),
        body(&format!(
            "let v0 = x; {} x = v2000;",
            chain("let v#=v$+1;", 2000)
        )),
        body(&(variables.clone() + &"if b{x++;}".repeat(2000))),
        body(&(variables.clone() + &"loop{break;}".repeat(3000))),
        body(&(variables.clone() + &"if b{return;}".repeat(2500))),
        body(&format!(
            "{variables} loop {{ {} break; }}",
            "if b{break;}".repeat(2500)
        )),
        body(&"if b&&b{x++;}".repeat(2500)),
        body(&format!(
            "switch x {{ {} default {{}} }}",
            chain("case #{x++;}", 3000)
        )),
        body(&"workgroupBarrier();".repeat(7000)),
        kernel(
            "fn f() { var a: array<vec4u, 4>; if d[1] > 9 { a[1].x = 1; } }",
            &"f();".repeat(4000),
        ),
        kernel(
            &format!("override c0 = 1u; {}", chain("override c# = c$ + c$;", 145)),
            "x = c145;",
        ),
        kernel(
            &format!(
                "struct S0 {{ a: u32 }} {}",
                chain("struct S# { a: S$ }", 200)
            ),
            "var s: S200;",
        ),
        kernel(
            &format!("const T = array({});", chain("#u,", 2047)),
            "x = T[x] + T[x + 1];",
        ),
        kernel(
            &format!("const T = array({});", chain("#u,", 2047)),
            &chain("x += T[#];", 50),
        ),
    ] {
        assert_eq!(first_message(&text), "", "{text:.300}");
    }
}

#[test]
fn requests_past_a_limit_are_refused() {
    let two = kernel("@group(0) @binding(1) var<storage> e: array<u32>;", "");
    let indirect = |words: &str| Request {
        indirect: Some("e".into()),
        contents: vec![("e".into(), words.parse().unwrap())],
        ..Request::new([1; 3], 4)
    };
    for (request, words) in [
        (
            Request::new([1; 3], u32::MAX),
            "words is over the limit of 4,194,304",
        ),
        (Request::new([1; 3], 3_000_000), "words in all buffers"),
        (Request::new([65_536, 1, 1], 4), "limit of 65,535"),
        (
            Request::new([65_535; 3], 4),
            "invocations is over the limit of 16,777,216",
        ),
        (indirect("65535,65535,65535"), "invocations"),
        (indirect("1,1"), "at least 3 words"),
    ] {
        let message = check(&two, &request).unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
    }
}
