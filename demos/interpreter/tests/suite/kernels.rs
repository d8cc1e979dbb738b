//! The kernels in `tests/kernels`, under several schedules, and the trace of a run.

use std::collections::{BTreeMap, BTreeSet};

use interpreter::{
    Access, Event, Kind, Options, Program, Request, Run, Schedule, Source, Watch, check,
};

#[derive(serde::Deserialize)]
struct Expected {
    workgroups: [u32; 1],
    words: u32,
    finding: Option<Kind>,
    buffers: Option<BTreeMap<String, Vec<u32>>>,
}

fn read(file: &str) -> String {
    std::fs::read_to_string(format!(
        "{}/tests/kernels/{file}",
        env!("CARGO_MANIFEST_DIR")
    ))
    .unwrap()
}

#[test]
fn findings_and_values_do_not_depend_on_the_schedule() {
    let table: BTreeMap<String, Expected> = serde_json::from_str(&read("expected.json")).unwrap();
    for (name, expected) in table {
        let seeded = [1, 3, 32, 256]
            .into_iter()
            .flat_map(|width| (0..3).map(move |seed| Schedule::Seeded { seed, width }));
        for schedule in seeded.chain([Schedule::Fastest]) {
            let request = Request {
                schedule,
                budget: 200_000,
                ..Request::new([expected.workgroups[0], 1, 1], expected.words)
            };
            let report = check(&read(&format!("{name}.wgsl")), &request).unwrap();
            let kinds: Vec<_> = report.findings.iter().map(|finding| finding.kind).collect();
            assert_eq!(
                kinds.first(),
                expected.finding.as_ref(),
                "{name}, {schedule:?}"
            );
            assert!(
                kinds.iter().all(|&kind| kind == kinds[0]),
                "{name}, {schedule:?}: {kinds:?}"
            );
            if let Some(buffers) = &expected.buffers {
                assert_eq!(&report.buffers, buffers, "{name}, {schedule:?}");
            }
        }
    }
}

#[test]
fn a_race_goes_wrong_differently_for_each_seed_and_the_same_way_again() {
    let answer = |seed| {
        let request = Request {
            schedule: Schedule::from_seed(seed),
            ..Request::new([2, 1, 1], 128)
        };
        check(&read("scan-one-barrier.wgsl"), &request).unwrap()
    };
    assert!((0..10).all(|seed| answer(seed) == answer(seed)));
    assert!(
        (0..10)
            .map(|seed| answer(seed).buffers)
            .collect::<BTreeSet<_>>()
            .len()
            >= 5
    );
}

#[test]
fn replaying_the_trace_gives_every_value_that_was_read() {
    let source = Source::parse(&read("scan-one-barrier.wgsl")).unwrap();
    let program = Program::compile(&source, &Options::default()).unwrap();
    let mut buffers = [(0..64).collect()];
    let mut run = Run::new(
        &program,
        &mut buffers,
        [1; 3],
        Schedule::from_seed(1),
        Watch::Everything,
    );
    let mut memory = BTreeMap::new();
    let mut barriers = Vec::new();
    let mut steps = 0;
    while run.step() {
        steps += 1;
        for event in run.take_events() {
            match event {
                Event::Barrier { group, line } => barriers.push((group, line)),
                Event::Access {
                    access: Access::Read,
                    variable,
                    word,
                    value,
                    ..
                } => {
                    assert_eq!(
                        value,
                        memory.get(&(variable, word)).copied().unwrap_or(word)
                    );
                }
                Event::Access {
                    by,
                    variable,
                    word,
                    value,
                    line,
                    ..
                } => {
                    assert!(by.local == word && [6, 9, 11].contains(&line));
                    memory.insert((variable, word), value);
                }
            }
        }
    }
    assert!(steps > 100);
    assert_eq!(barriers, [(0, 8); 6]);
    assert_eq!(
        buffers[0],
        (0..64)
            .map(|word| memory[&("data".to_owned(), word)])
            .collect::<Vec<_>>()
    );
}
