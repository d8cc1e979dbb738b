//! `demos/web/tests/uniformity.test.js` puts the same cases to Chromium.

use interpreter::Source;

use crate::cases;

#[test]
fn barriers_get_the_verdicts_that_a_browser_gives() {
    for (heading, text) in cases(include_str!("../cases/uniformity.wgsl")) {
        let source = Source::parse(&text).unwrap_or_else(|finding| panic!("{heading}: {finding}"));
        let findings = source.divergent_barriers();
        assert_eq!(findings.is_empty(), heading.starts_with("accepted"), "{heading}: {findings:?}");
    }
}

#[test] #[ignore] fn scratch() {
    let all: Vec<String> = serde_json::from_str(&std::fs::read_to_string("/tmp/interp-u.json").unwrap()).unwrap();
    let out: Vec<String> = all.iter().map(|t| match Source::parse(t) { Err(f) => format!("ERR {f}"), Ok(s) => s.divergent_barriers().first().map_or(String::new(), |f| f.to_string()) }).collect();
    std::fs::write("/tmp/interp-ours.json", serde_json::to_string(&out).unwrap()).unwrap();
}
