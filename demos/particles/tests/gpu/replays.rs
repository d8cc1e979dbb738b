//! The replayed kernels: sound ones agree with the device on every schedule, and racy ones do not
//! agree with themselves.

use std::collections::BTreeSet;

use lab::diagram::Diagram;

use crate::rig::Rig;

fn text(rig: &Rig, name: &str) -> String {
    rig.lab.readings().reading(name).unwrap().to_string()
}

fn answers(demo: &str, query: &str) -> (BTreeSet<String>, String) {
    let mut rig = Rig::measuring(demo, &format!("count=50&{query}"), &["trace", "on-device"]);
    let answer = |schedule| {
        rig.set(&format!("schedule={schedule}"));
        text(rig.run(1), "interpreted")
    };
    ((1..=12).map(answer).collect(), text(&rig, "on-device"))
}

#[test]
fn a_sound_kernel_has_one_answer() {
    for (demo, expected) in [
        ("races", "8"),
        ("reduction", "10 18"),
        ("fountain", "0 1 1 2 3 3 3 4"),
    ] {
        assert_eq!(
            answers(demo, ""),
            ([expected.to_owned()].into(), expected.to_owned())
        );
    }
    assert_eq!(answers("fountain", "inclusive=on").1, "1 1 2 3 3 3 4 5");
}

#[test]
fn a_racy_kernel_has_several() {
    for (demo, bug) in [
        ("races", "plain-add=on"),
        ("reduction", "one-barrier=on"),
        ("reduction", "across-groups=on"),
    ] {
        assert!(answers(demo, bug).0.len() > 1, "{bug}");
    }
}

#[test]
fn the_replay_follows_the_moves_slider() {
    let mut rig = Rig::measuring("races", "count=50", &["trace"]);
    for moves in [0, 3, 8] {
        rig.set(&format!("moves={moves}"));
        let Some(Diagram::Replay(replay)) = rig.run(1).lab.readings().diagram("trace") else {
            panic!()
        };
        assert_eq!(replay.memory[0].cells[0].0, moves.to_string());
        assert!(
            replay.code.starts_with(&format!("{moves} of 8 moves"))
                && (moves == 0 || replay.code.ends_with("atomicAdd(&counter, 1u);"))
        );
    }
}

#[test]
fn the_reduced_centre_is_the_mean_position() {
    let mut rig = Rig::measuring("reduction", "count=70001&head-start=1", &["centre"]);
    let mean = rig
        .run(1)
        .particles()
        .iter()
        .map(|particle| particle.position)
        .sum::<glam::Vec2>()
        / 70_001.0;
    assert_eq!(
        text(&rig, "centre").replace('−', "-"),
        format!("({:.2}, {:.2})", mean.x, mean.y)
    );
}

/// The chapters walk the reader through these.
#[test]
fn the_schedules_that_the_book_names_give_what_it_says() {
    for (demo, query, expected) in [
        ("races", "plain-add=on&schedule=1", "3"),
        ("races", "plain-add=on&schedule=3", "6"),
        ("races", "plain-add=on&schedule=8", "4"),
        ("reduction", "one-barrier=on&schedule=1", "10 24"),
        ("reduction", "one-barrier=on&schedule=3", "10 18"),
        ("reduction", "across-groups=on&schedule=1", "28 18"),
        ("reduction", "across-groups=on&schedule=2", "10 18"),
    ] {
        assert_eq!(
            text(
                Rig::measuring(demo, &format!("count=50&{query}"), &["trace"]).run(1),
                "interpreted"
            ),
            expected,
            "{query}"
        );
    }
    for (moves, expected) in [(5, "10110011"), (11, "11121012"), (17, "11232222")] {
        let mut rig = Rig::measuring("fountain", &format!("count=50&moves={moves}"), &["trace"]);
        let Some(Diagram::Replay(replay)) = rig.run(1).lab.readings().diagram("trace") else {
            panic!()
        };
        assert_eq!(
            replay.memory[0]
                .cells
                .iter()
                .map(|(value, _)| value.as_str())
                .collect::<String>(),
            expected
        );
    }
}
