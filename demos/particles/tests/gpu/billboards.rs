use std::f64::consts::TAU;

use glam::Vec2;
use scenes::billboards::Billboard;

use crate::rig::{Rig, assert_near};

fn state(rig: &mut Rig) -> Vec<Billboard> {
    rig.read(0.0, "particles")
}

fn expected(old: &Billboard, [goal_x, goal_y]: [f64; 2]) -> [f64; 5] {
    let [x, y, vx, vy, ramp] = [
        old.position.x,
        old.position.y,
        old.velocity.x,
        old.velocity.y,
        old.ramp,
    ]
    .map(f64::from);
    let ox = goal_x - x;
    let oy = goal_y - y;
    let dt = 2.5 / 60.0;
    let push = -1.75e-6 / (ox * ox + oy * oy).max(0.0004).powf(1.5);
    let pull = 0.042 / (ox * ox + oy * oy + 0.5).powf(1.5);
    let vx = vx + push * ox;
    let vy = vy + push * oy;
    let x = x + vx * dt;
    let y = y + vy * dt;
    let ramp = (ramp + 0.02 * dt).fract();
    if x.abs().max(y.abs()) <= 1.0 {
        [x, y, vx, vy, ramp]
    } else {
        [
            x.clamp(-0.998, 0.998),
            y.clamp(-0.998, 0.998),
            pull * ox - 0.1 * vx,
            pull * oy - 0.1 * vy,
            ramp,
        ]
    }
}

#[test]
fn a_tick_matches_f64_with_the_sweep_and_with_the_pointer() {
    for (pointer, goal) in [
        (None, [0.75 * (TAU * 20.0 / 12.5).sin(), 0.0]),
        (Some(Vec2::new(80.0, 45.0)), [-0.5, 0.5]),
    ] {
        let mut rig = Rig::new("billboards", "count=30000&head-start=20&shape=point");
        let before = state(&mut rig);
        rig.view.pointer = pointer;
        let after = rig.read::<Billboard>(1.0 / 60.0, "particles");
        let mut bounced = 0;
        for (old, new) in before.iter().zip(after) {
            bounced += u32::from(new.position.abs().max_element() == 0.998);
            let got = [
                new.position.x,
                new.position.y,
                new.velocity.x,
                new.velocity.y,
                new.ramp,
            ];
            for (got, expected) in got.into_iter().zip(expected(old, goal)) {
                assert_near(got.into(), expected, 2e-6);
            }
        }
        assert!(bounced > 0);
    }
}

#[test]
fn particles_start_at_rest_across_the_square() {
    let particles = state(&mut Rig::new("billboards", "count=8000"));
    assert!(particles.iter().all(|one| one.velocity == Vec2::ZERO
        && (one.ramp - (one.position.x / 2.0).rem_euclid(1.0)).abs() < 1e-6));
    assert_near(
        particles
            .iter()
            .filter(|one| one.position.x > 0.5 && one.position.y < 0.0)
            .count() as f64,
        1000.0,
        100.0,
    );
}

#[test]
fn every_refresh_rate_gives_exactly_the_same_particles() {
    let [slow, ordinary, fast] = [30, 60, 144].map(|rate| {
        state(
            Rig::new("billboards", "count=2000&strength=10&shape=point")
                .run_at(rate, 1.0 / f64::from(rate)),
        )
    });
    assert!(
        ordinary == fast
            && ordinary == slow
            && ordinary.iter().all(|one| one.velocity != Vec2::ZERO)
    );
}

#[test]
fn the_overdraw_view_counts_the_fragments_that_the_area_predicts() {
    for shape in ["billboard", "quad", "triangle", "point"] {
        for place in [|rig| rig, Rig::interpreted] {
            let mut rig = place(Rig::measuring(
                "billboards",
                &format!("count=9000&view=overdraw&shape={shape}"),
                &["overdraw"],
            ));
            assert_near(
                rig.run(1).reading("overdraw") * 320.0 * 180.0 / rig.reading("fragments"),
                1.0,
                0.02,
            );
        }
    }
}
