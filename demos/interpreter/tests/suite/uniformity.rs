//! `demos/web/tests/uniformity.test.js` puts the same cases to Chromium.

use interpreter::Source;

use crate::cases;

#[test]
fn barriers_get_the_verdicts_that_a_browser_gives() {
    for (heading, text) in cases(include_str!("../cases/uniformity.wgsl")) {
        let source = Source::parse(&text).unwrap_or_else(|finding| panic!("{heading}: {finding}"));
        let findings = source.divergent_barriers();
        assert_eq!(
            findings.is_empty(),
            heading.starts_with("accepted"),
            "{heading}: {findings:?}"
        );
    }
}
