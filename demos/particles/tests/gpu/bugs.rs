//! Each bug switch does damage that its lab's own figure measures, and there is none with the
//! switch off.

use lab::View;
use lab::control::Kind;
use scenes::catalogue;

use crate::rig::Rig;

struct Case {
    demo: &'static str,
    switch: &'static str,
    query: &'static str,
    /// Of 1/24 s.
    frames: u32,
    figure: &'static str,
    sound: [f64; 2],
    broken: [f64; 2],
}

const NONE: [f64; 2] = [0.0, 0.0];
const PULSING: &str = "count=500&pulse=on&fade=0.08&size=3";

const CASES: &[Case] = &[
    Case {
        demo: "attractor",
        switch: "big-step",
        query: "count=2000&swirl=0.12&damping=0.997&head-start=4",
        frames: 12,
        figure: "off-course",
        sound: NONE,
        broken: [60.0, 100.0],
    },
    Case {
        demo: "workgroups",
        switch: "round-down",
        query: "count=160",
        frames: 1,
        figure: "missed",
        sound: NONE,
        broken: [32.0, 32.0],
    },
    Case {
        demo: "workgroups",
        switch: "round-down",
        query: "count=63",
        frames: 1,
        figure: "missed",
        sound: NONE,
        broken: [63.0, 63.0],
    },
    Case {
        demo: "workgroups",
        switch: "no-guard",
        query: "count=150",
        frames: 1,
        figure: "trespassed",
        sound: NONE,
        broken: [42.0, 42.0],
    },
    Case {
        demo: "workgroups",
        switch: "local-id",
        query: "count=160",
        frames: 1,
        figure: "missed",
        sound: NONE,
        broken: [96.0, 96.0],
    },
    Case {
        demo: "workgroups",
        switch: "local-id",
        query: "count=160",
        frames: 1,
        figure: "repeated",
        sound: NONE,
        broken: [64.0, 64.0],
    },
    Case {
        demo: "workgroups",
        switch: "group-each",
        query: "count=128",
        frames: 1,
        figure: "counted",
        sound: [128.0, 128.0],
        broken: [8192.0, 8192.0],
    },
    Case {
        demo: "workgroups",
        switch: "cube",
        query: "",
        frames: 1,
        figure: "findings",
        sound: NONE,
        broken: [1.0, 1.0],
    },
    Case {
        demo: "races",
        switch: "plain-add",
        query: "count=20000",
        frames: 1,
        figure: "lost",
        sound: NONE,
        broken: [50.0, 100.0],
    },
    Case {
        demo: "reduction",
        switch: "one-barrier",
        query: "count=5000",
        frames: 1,
        figure: "findings",
        sound: NONE,
        broken: [1.0, 1.0],
    },
    Case {
        demo: "reduction",
        switch: "across-groups",
        query: "count=20000",
        frames: 1,
        figure: "findings",
        sound: NONE,
        broken: [1.0, 2.0],
    },
    Case {
        demo: "reduction",
        switch: "across-groups",
        query: "count=20000",
        frames: 1,
        figure: "summed",
        sound: [20000.0, 20000.0],
        broken: [1.0, 19999.0],
    },
    Case {
        demo: "reduction",
        switch: "early-return",
        query: "count=500",
        frames: 1,
        figure: "findings",
        sound: NONE,
        broken: [1.0, 1.0],
    },
    Case {
        demo: "fountain",
        switch: "inclusive",
        query: "count=300",
        frames: 16,
        figure: "stale",
        sound: NONE,
        broken: [1.0, 1e9],
    },
    Case {
        demo: "billboards",
        switch: "clip",
        query: "count=5000&brightness=3",
        frames: 1,
        figure: "light-kept",
        sound: [97.0, 103.0],
        broken: [20.0, 75.0],
    },
    Case {
        demo: "life",
        switch: "in-place",
        query: "count=1500",
        frames: 7,
        figure: "wrong-forces",
        sound: NONE,
        broken: [20.0, 100.0],
    },
    Case {
        demo: "life",
        switch: "small-cells",
        query: "count=1000",
        frames: 1,
        figure: "wrong-forces",
        sound: NONE,
        broken: [80.0, 100.0],
    },
    Case {
        demo: "life",
        switch: "fast-ghosts",
        query: "count=400&speed=4",
        frames: 7,
        figure: "ghost-gap",
        sound: NONE,
        broken: [3.0, 100.0],
    },
    Case {
        demo: "life",
        switch: "seam-lines",
        query: "count=400",
        frames: 1,
        figure: "long-lines",
        sound: NONE,
        broken: [20.0, 8192.0],
    },
    Case {
        demo: "layout",
        switch: "packed",
        query: "count=3000",
        frames: 1,
        figure: "misread",
        sound: NONE,
        broken: [3000.0, 3000.0],
    },
    Case {
        demo: "flow",
        switch: "snap",
        query: "count=60000&current=wind&speed=4&head-start=3&drawing=splat",
        frames: 4,
        figure: "crowding",
        sound: [0.8, 1.4],
        broken: [10.0, 200.0],
    },
    Case {
        demo: "flow",
        switch: "unscaled-step",
        query: "count=2000&step-cohorts=4&speed=0.5&head-start=8",
        frames: 34,
        figure: "pace",
        sound: [95.0, 105.0],
        broken: [20.0, 30.0],
    },
    Case {
        demo: "millions",
        switch: "local-seed",
        query: "count=4096&chunk=1024&spread=0",
        frames: 4,
        figure: "copies",
        sound: NONE,
        broken: [75.0, 75.0],
    },
    Case {
        demo: "rates",
        switch: "damping-per-frame",
        query: "count=300&speed=1&head-start=3",
        frames: 48,
        figure: "speed-gap",
        sound: [0.97, 1.03],
        broken: [3.0, 13.0],
    },
    Case {
        demo: "rates",
        switch: "fade-per-frame",
        query: PULSING,
        frames: 28,
        figure: "trail-gap",
        sound: [0.93, 1.07],
        broken: [11.0, 13.0],
    },
    Case {
        demo: "rates",
        switch: "fixed-deposit",
        query: "count=500",
        frames: 12,
        figure: "brightness-gap",
        sound: [0.95, 1.05],
        broken: [9.0, 10.5],
    },
    Case {
        demo: "rates",
        switch: "eight-bit",
        query: PULSING,
        frames: 61,
        figure: "residue",
        sound: [0.0, 0.1],
        broken: [20.0, 100.0],
    },
];

#[test]
fn every_bug_switch_has_a_case() {
    for demo in catalogue() {
        for switch in demo
            .controls
            .iter()
            .filter(|control| matches!(control.kind, Kind::Switch { bug: true }))
        {
            assert!(
                // That one needs a clock, which `scenes/tests/pace.rs` pretends.
                switch.name == "time-submit"
                    || CASES.iter().any(|case| (case.demo, case.switch)
                        == (demo.name.as_str(), switch.name.as_str())),
                "{}",
                switch.name
            );
        }
    }
}

#[test]
fn on_the_gpu_damage_is_measured_with_the_switch_on_and_not_with_it_off() {
    measure_all(|rig| rig);
}

#[test]
fn on_the_interpreter_too() {
    measure_all(Rig::interpreted);
}

fn measure_all(place: fn(Rig) -> Rig) {
    let mut failures = Vec::new();
    for case in CASES {
        for (position, [low, high]) in [("off", case.sound), ("on", case.broken)] {
            let mut rig = Rig::measuring(
                case.demo,
                &format!("{}&{}={position}", case.query, case.switch),
                &[case.figure],
            );
            rig.view = if case.demo == "rates" {
                View::new(200.0, 112.0)
            } else {
                rig.view
            };
            let figure = place(rig)
                .run_at(case.frames, 1.0 / 24.0)
                .reading(case.figure);
            if !(low..=high).contains(&figure) {
                failures.push(format!(
                    "{} {position}: {} is {figure}, not {low} to {high}",
                    case.switch, case.figure
                ));
            }
        }
    }
    assert_eq!(failures, [""; 0]);
}

/// lavapipe runs a workgroup's lanes in an order that hides this race, as a GPU is free to.
#[test]
fn one_barrier_a_loop_spoils_the_field_s_energy_under_a_shuffled_schedule() {
    let drift = |position: &str| {
        Rig::measuring(
            "reduction",
            &format!("count=5000&one-barrier={position}"),
            &["drift"],
        )
        .interpreted()
        .run(1)
        .reading("drift")
    };
    assert!(drift("off") < 0.001 && drift("on") > 0.02);
}
