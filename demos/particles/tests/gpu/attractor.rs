use std::f64::consts::{PI, TAU};

use glam::Vec2;
use plan::Particle;

use crate::rig::{Rig, assert_near, assert_state, wide};

fn expected([x, y, vx, vy]: [f64; 4], [ax, ay]: [f64; 2], dt: f64) -> [f64; 4] {
    let r = (ax - x).hypot(ay - y).max(0.03);
    let dx = (ax - x) / r;
    let dy = (ay - y) / r;
    let strength = 0.5 / (r * r + 0.08);
    let keep = 0.992f64.powf(60.0 * dt);
    let vx = (vx + (dx - 1.35 * dy) * strength * dt) * keep;
    let vy = (vy + (dy + 1.35 * dx) * strength * dt) * keep;
    let wrap = |place: f64| (place + 1.4).rem_euclid(2.8) - 1.4;
    [wrap(x + vx * dt), wrap(y + vy * dt), vx, vy]
}

#[test]
fn a_step_matches_f64_whichever_kernel_runs() {
    for query in [
        "drawing=sprites",
        "drawing=splat",
        "workgroup-size=1&count=70001",
        "workgroup-size=37",
    ] {
        let mut rig = Rig::new("attractor", &format!("count=5001&{query}"));
        let mut before = rig.run(3).particles();
        let time: f64 = 3.0 / 60.0 + 0.02;
        let drift = [0.55 * (0.31 * time).cos(), 0.45 * (0.43 * time).sin()];
        before[0] = Particle {
            position: Vec2::new(1.39, -1.39),
            velocity: Vec2::new(300.0, -2.0),
        };
        before[1].position = Vec2::new(drift[0] as f32 + 0.01, drift[1] as f32);
        for (start, end) in before.iter().zip(rig.step_from(&before, 0.02)) {
            assert_state(&end, expected(wide(start), drift, 0.02), 1e-4);
        }
    }
}

#[test]
fn the_pointer_takes_over_the_attractor() {
    let mut rig = Rig::new("attractor", "count=100");
    let before = rig.particles();
    rig.view.pointer = Some(Vec2::new(240.0, 10.0));
    for (start, end) in before.iter().zip(rig.step(0.02)) {
        assert_state(&end, expected(wide(start), [0.7, 0.7], 0.02), 1e-4);
    }
}

#[test]
fn a_short_slider_seeds_the_golden_spiral() {
    let mut rig = Rig::new("attractor", "");
    rig.lab.settings.narrow("count", "1..120000").unwrap();
    let particles = rig.particles();
    for index in [1, 2, 1000, 59_998] {
        let here = particles[index].position;
        let next = particles[index + 1].position;
        assert_near(
            here.length().into(),
            1.1 * (index as f64 / 120_000.0).sqrt(),
            1e-4,
        );
        assert_near(
            f64::from(here.angle_to(next)).rem_euclid(TAU),
            PI * (3.0 - 5f64.sqrt()),
            1e-3,
        );
    }
}

#[test]
fn a_long_slider_fills_the_disc_at_any_count() {
    for count in [100, 30_000] {
        let particles = Rig::new("attractor", &format!("count={count}")).particles();
        let inner = particles
            .iter()
            .filter(|particle| particle.position.length() < 0.55)
            .count();
        assert_near(inner as f64 / f64::from(count), 0.25, 0.02);
    }
}

#[test]
fn parked_particles_come_back_where_they_were_even_after_the_buffer_grows() {
    let mut rig = Rig::new("attractor", "count=1000");
    let before = rig.run(10).particles();
    rig.set("count=300");
    rig.run(10).set("count=9000");
    let after = rig.particles();
    assert_eq!(after[300..1000], before[300..]);
    assert!(
        after
            .iter()
            .zip(&before[..300])
            .all(|(now, then)| now != then)
    );
    assert_eq!(
        after[1000..],
        Rig::new("attractor", "count=9000").particles()[1000..]
    );
}

#[test]
fn the_preset_without_swirl_collapses_to_a_dot() {
    let mut rig = Rig::new("attractor", "count=500");
    let collapse = rig
        .lab
        .demo()
        .presets
        .iter()
        .find(|preset| preset.query.contains("swirl=0&"))
        .unwrap();
    rig.set(collapse.query);
    rig.set("head-start=15");
    let particles = rig.particles();
    assert!(
        particles
            .iter()
            .all(|particle| particle.position.distance(particles[0].position) < 0.01)
    );
}

#[test]
fn a_sprite_is_round_and_blue_when_slow_and_orange_when_fast() {
    for (speed, is_blue) in [(0.0, true), (3.0, false)] {
        let mut rig = Rig::new("attractor", "count=1&size=0.02&brightness=0.05");
        rig.view = lab::View::new(1400.0, 760.0);
        rig.run(1).step_from(
            &[Particle {
                position: Vec2::ZERO,
                velocity: Vec2::X * speed,
            }],
            0.0,
        );
        let pixels = rig.pixels();
        let pixel = |x: usize, y: usize| &pixels[(y * 1400 + x) * 3..][..3];
        assert_eq!(pixel(0, 0), [5, 7, 13]);
        assert_eq!(
            (0..1400).filter(|&x| pixel(x, 380) != pixel(0, 0)).count(),
            20
        );
        assert_eq!(
            (0..760).filter(|&y| pixel(700, y) != pixel(0, 0)).count(),
            20
        );
        assert_eq!(pixel(700, 380)[2] > pixel(700, 380)[0], is_blue);
    }
}
