//! Kernels as learners and tutorials write them.

use interpreter::{Report, Request, Schedule};

use crate::{cases, check};

fn reports(text: &str) -> impl Iterator<Item = Report> {
    let schedules = [
        Schedule::Fastest,
        Schedule::from_seed(0),
        Schedule::from_seed(4),
    ];
    let request = |schedule| Request {
        schedule,
        budget: 1_000_000,
        ..Request::new([2, 1, 1], 128)
    };
    schedules
        .map(request)
        .into_iter()
        .map(|request| check(text, &request).unwrap())
}

/// A heading is `NAME | BUFFER[WORD] = VALUE`.
#[test]
fn sound_kernels_get_no_finding() {
    for (heading, text) in cases(include_str!("../cases/sound.wgsl")) {
        let [_, buffer, word, value] = heading
            .split(['|', '[', '='])
            .map(|part| part.trim_matches([' ', ']']))
            .collect::<Vec<_>>()[..]
        else {
            panic!("{heading}")
        };
        for report in reports(&text) {
            assert_eq!(report.findings, [], "{heading}");
            assert_eq!(
                report.buffers[buffer][word.parse::<usize>().unwrap()].to_string(),
                value,
                "{heading}"
            );
        }
    }
}

/// A heading is `KIND | WORDS OF THE MESSAGE`, and the line at fault ends in `// here`.
#[test]
fn faults_are_named_on_their_line() {
    for (heading, text) in cases(include_str!("../cases/faulty.wgsl")) {
        let (kind, words) = heading.split_once(" | ").unwrap();
        let line = text
            .lines()
            .position(|line| line.ends_with("// here"))
            .unwrap() as u32
            + 1;
        for Report { findings, .. } in reports(&text) {
            let found: Vec<_> = findings
                .iter()
                .map(|finding| (finding.kind.name(), finding.line))
                .collect();
            assert_eq!(found, [(kind, line)], "{heading}: {findings:?}");
            assert!(
                findings[0].message.contains(words),
                "{heading}: {findings:?}"
            );
        }
    }
}
