//! `demos/web/tests/uniformity.test.js` puts the same cases to Chromium.

use analysis::Source;

/// Each case starts with a line `//// VERDICT`. What comes before the first is common to all.
#[test]
fn barriers_get_the_verdicts_that_a_browser_gives() {
    let mut cases = include_str!("uniformity.wgsl").split("\n//// ");
    let common = cases.next().unwrap();
    for case in cases {
        let (heading, body) = case.split_once('\n').unwrap();
        let source = Source::parse(&format!("{body}\n{common}"))
            .unwrap_or_else(|finding| panic!("{heading}: {finding}"));
        let findings = source.divergent_barriers();
        assert_eq!(
            findings.is_empty(),
            heading.starts_with("accepted"),
            "{heading}: {findings:?}"
        );
    }
}
