//! What must hold for every demo.

use lab::control::{Control, Kind};
use lab::standard::{COUNT, HEAD_START};
use lab::{Demo, View};
use plan::{BufferId, Dispatch, Particle, Plan};
use scenes::catalogue;
use wgsl::Shader;

use crate::rig::Rig;

fn few(demo: &Demo) -> u32 {
    if demo.weight > 20 { 150 } else { 700 }
}

pub fn small(demo: &Demo) -> Rig {
    let names = demo
        .readouts
        .iter()
        .map(|readout| readout.name)
        .chain(demo.diagrams.iter().map(|figure| figure.name));
    let mut rig = Rig::measuring(
        &demo.name,
        &format!("count={}", few(demo)),
        &names.collect::<Vec<_>>(),
    );
    rig.view = View::new(96.0, 54.0);
    rig
}

/// Visits each option of each control, and each end of each slider, one at a time.
pub fn with_each_setting(rig: &mut Rig, mut visit: impl FnMut(&mut Rig, &Control, &str)) {
    let demo = rig.lab.demo().clone();
    for control in demo.controls.iter().filter(|control| {
        control.name != HEAD_START.name
            && control
                .cell
                .is_none_or(|cell| [cell.row, cell.column] == [0, 1])
    }) {
        let range = control.range();
        let start = rig.lab.settings.number(control);
        let values = match control.kind {
            Kind::Number { .. } => {
                vec![
                    range.min,
                    if control.name == COUNT.name {
                        3.0 * f64::from(few(&demo))
                    } else {
                        range.max
                    },
                ]
            }
            _ => (0..=range.max as u32).map(f64::from).collect(),
        };
        for value in values {
            rig.lab.settings.set_nearest(control, value);
            visit(
                rig,
                control,
                &format!("{} {}={}", demo.name, control.name, control.print(value)),
            );
        }
        rig.lab.settings.set_nearest(control, start);
    }
}

/// This compiles each shader as the labs assemble it.
#[test]
fn every_option_and_extreme_runs_and_stays_finite() {
    for demo in catalogue() {
        with_each_setting(&mut small(demo), |rig, _, setting| {
            let particles = rig.run(2).particles();
            assert!(
                particles
                    .iter()
                    .all(|particle| particle.position.is_finite() && particle.velocity.is_finite()),
                "{setting}"
            );
        });
    }
}

#[test]
fn every_instrument_gets_data_and_a_restart_repeats_the_run() {
    for demo in catalogue() {
        let mut rig = small(demo);
        let first = rig.run(40).pixels();
        for readout in demo.readouts {
            assert!(
                rig.lab.readings().reading(readout.name).is_some(),
                "{} {}",
                demo.name,
                readout.name
            );
        }
        for figure in demo.diagrams {
            assert!(
                rig.lab.readings().diagram(figure.name).is_some(),
                "{} {}",
                demo.name,
                figure.name
            );
        }
        // A dead particle's slot keeps whatever was last in it.
        let mut has_dead_slots = false;
        let particles = rig.step_with(0.0, |plan| has_dead_slots = plan.population.alive.is_some());
        assert!(!rig.run(5).shows(&first), "{} does not move", demo.name);
        rig.lab.restart();
        assert!(rig.run(40).shows(&first), "{} looks different", demo.name);
        assert!(
            has_dead_slots || rig.particles() == particles,
            "{} does not repeat",
            demo.name
        );
    }
}

#[test]
fn the_shader_counts_the_invocations_that_the_readout_predicts() {
    for (count, lanes, invocations) in [
        (100_000, 64, 100_032),
        (1, 256, 256),
        (65_535, 1, 65_535),
        (65_537, 1, 65_538),
        (262_145, 4, 262_152),
    ] {
        let mut rig = Rig::measuring(
            "workgroups",
            &format!("count={count}&workgroup-size={lanes}"),
            &["counted"],
        );
        rig.run(1);
        let readings = ["counted", "invocations", "missed", "repeated", "trespassed"]
            .map(|name| rig.reading(name));
        assert_eq!(readings, [invocations, invocations, 0, 0, 0].map(f64::from));
    }
}

#[test]
fn every_claim_of_the_wgsl_primer_holds() {
    let mut plan = Plan::default();
    let checks = BufferId::named("checks");
    plan.storage(checks, 256);
    plan.work
        .push(Dispatch::new(Shader::new("primer/tour.wgsl", &[]), 1, 1).into());
    for mut rig in [Rig::new("flow", ""), Rig::new("flow", "").interpreted()] {
        let words: Vec<u32> = rig.run_plan(plan.clone(), checks, 64);
        assert!(words[0] > 10);
        assert_eq!(words[1..=words[0] as usize], vec![1; words[0] as usize]);
    }
}

#[test]
fn after_a_day_every_field_is_still_finite_and_moving_and_flow_is_as_even() {
    // `rates` is four flow fields, and would plan every frame of the day.
    for demo in catalogue().iter().filter(|demo| demo.name != "rates") {
        let mut rig = small(demo);
        let view = rig.run(2).view;
        rig.lab.wind_on(24.0 * 3600.0, view);
        let before = rig.run(20).particles();
        let after = rig.run(3).particles();
        let is_finite =
            |particle: &Particle| particle.position.is_finite() && particle.velocity.is_finite();
        assert!(
            after.iter().all(is_finite) && before != after,
            "{}",
            demo.name
        );
    }
    let occupied = |hours: f64| {
        let mut rig = Rig::new("flow", "count=20000&spread=3&drawing=splat");
        let view = rig.run(1).view;
        rig.lab.wind_on(hours * 3600.0, view);
        let cell = |particle: &Particle| {
            (particle.position / 10.0)
                .floor()
                .to_array()
                .map(f32::to_bits)
        };
        rig.run(120)
            .particles()
            .iter()
            .map(cell)
            .collect::<std::collections::HashSet<_>>()
            .len() as f64
    };
    assert!(occupied(24.0) > 0.9 * occupied(0.0));
}

#[test]
fn a_reset_recovers_from_every_extreme_at_once() {
    for demo in catalogue() {
        let mut rig = small(demo);
        let start = rig.lab.settings.clone();
        let fresh = rig.run(3).pixels();
        for top in [false, true] {
            let sliders = demo
                .controls
                .iter()
                .filter(|control| matches!(control.kind, Kind::Number { .. }));
            for control in
                sliders.filter(|control| ![COUNT.name, HEAD_START.name].contains(&control.name))
            {
                rig.lab
                    .settings
                    .set_nearest(control, if top { f64::MAX } else { f64::MIN });
            }
            rig.view.pointer = Some(rig.view.size / 2.0);
            assert!(
                rig.run(12)
                    .particles()
                    .iter()
                    .all(|one| one.position.is_finite()),
                "{}",
                demo.name
            );
        }
        // Even a field of NaNs, as an edit can leave.
        let poison = vec![
            Particle {
                position: glam::Vec2::NAN,
                velocity: glam::Vec2::NAN
            };
            64
        ];
        rig.step_from(&poison, 1.0 / 60.0);
        rig.run(8).view.pointer = None;
        rig.lab.settings.copy_values(&start);
        rig.lab.restart();
        assert!(rig.run(3).shows(&fresh), "{}", demo.name);
    }
}
