//! Particle Life's state.

use glam::Vec2;
use lab::View;
use plan::{Device, Particle, Tier};

use crate::rig::{Rig, assert_near, wide};

const MATRIX: [[f64; 3]; 3] = [[0.5, -0.8, 0.2], [1.0, 0.1, -0.4], [-1.0, 0.7, 0.9]];
const SETTINGS: &str =
    "species=3&matrix=0.5 -0.8 0.2/1 0.1 -0.4/-1 0.7 0.9&radius=36&force=10&friction=0.04";

/// One particle's next velocity, from every other particle, in f64.
fn all_pairs(particles: &[Particle], own: usize, size: Vec2) -> [f64; 2] {
    let ([x, y, vx, vy], [width, height], mut total) = (
        wide(&particles[own]),
        size.to_array().map(f64::from),
        [0.0; 2],
    );
    for (other, [other_x, other_y, ..]) in particles
        .iter()
        .map(wide)
        .enumerate()
        .filter(|(other, _)| *other != own)
    {
        let nearest = |offset: f64, side: f64| (offset + side / 2.0).rem_euclid(side) - side / 2.0;
        let dx = nearest(other_x - x, width);
        let dy = nearest(other_y - y, height);
        let q = dx.hypot(dy) / 36.0;
        let force = match q {
            ..0.3 => q / 0.3 - 1.0,
            ..1.0 => MATRIX[own % 3][other % 3] * (1.0 - (2.0 * q - 1.3).abs() / 0.7),
            _ => 0.0,
        };
        total = [
            total[0] + force * dx / dx.hypot(dy),
            total[1] + force * dy / dx.hypot(dy),
        ];
    }
    let neighbours = particles.len() as f64 * std::f64::consts::PI * 36.0 * 36.0 / (width * height);
    let kept = 0.5f64.powf(1.0 / 60.0 / 0.04);
    let gain = 360.0 * (20.0 / neighbours).min(1.0) / 60.0;
    [vx * kept + total[0] * gain, vy * kept + total[1] * gain]
}

type Arrangement = fn(Vec2) -> Vec2;

#[test]
fn grid_forces_equal_all_pairs_forces() {
    let cases: [(&str, [f32; 2], u32, Arrangement); 6] = [
        ("spread out", [320.0, 180.0], 600, |at| at),
        ("across both seams", [320.0, 180.0], 300, |at| {
            (at / 6.0 - 20.0).rem_euclid(Vec2::new(320.0, 180.0))
        }),
        ("all in one cell", [320.0, 180.0], 700, |at| {
            at / 12.0 + 45.0
        }),
        ("two cells wide", [100.0, 180.0], 300, |at| at),
        ("one cell wide", [60.0, 300.0], 300, |at| at),
        ("narrower than the radius", [30.0, 80.0], 100, |at| at),
    ];
    for (name, [width, height], count, arrange) in cases {
        for place in [|rig| rig, Rig::interpreted] {
            let mut rig = place(Rig::new("life", &format!("count={count}&{SETTINGS}")));
            rig.view = View::new(width, height);
            let start: Vec<Particle> = rig
                .run(2)
                .particles()
                .iter()
                .map(|one| Particle {
                    position: arrange(one.position),
                    ..*one
                })
                .collect();
            // A change of settings makes the frame sort what was uploaded before it steps.
            rig.set("force=9");
            rig.particles();
            rig.set("force=10");
            for (own, after) in rig.step_from(&start, 1.0 / 60.0).iter().enumerate() {
                let ([.., vx, vy], expected) = (wide(after), all_pairs(&start, own, rig.view.size));
                assert!(
                    (vx - expected[0]).hypot(vy - expected[1]) < 0.02,
                    "{name}: {own} has ({vx}, {vy}), not {expected:?}"
                );
                assert!(
                    after.position.cmpge(Vec2::ZERO).all()
                        && after.position.cmple(rig.view.size).all()
                );
            }
        }
    }
}

#[test]
fn a_run_repeats_exactly_whatever_is_drawn_and_at_any_refresh_rate() {
    let after = |effects: &str, rate: u32| {
        Rig::new("life", &format!("count=900&{effects}"))
            .run_at(rate / 2, 1.0 / f64::from(rate))
            .particles()
    };
    let plain = after("ghosts=off&lines=off&bloom=0", 60);
    for (effects, rate) in [
        ("", 60),
        ("cells=on&size=5&bloom=3&seam-lines=on", 60),
        ("layer=reduced", 60),
        ("", 144),
        ("", 30),
    ] {
        assert!(after(effects, rate) == plain, "{effects} at {rate} Hz");
    }
    assert!(after("seed=2", 60) != plain);
}

#[test]
fn a_click_spawns_at_the_same_place_at_any_pixel_ratio_and_moves_nothing() {
    for pixel_ratio in [1.0, 2.5] {
        let mut rig = Rig::new("life", "count=300");
        rig.view.pixel_ratio = pixel_ratio;
        let before = rig.run(3).particles();
        rig.lab.click(Vec2::new(200.0, 90.0));
        let after = rig.particles();
        assert!(after[..300] == before && after.len() == 420);
        assert!(
            after[300..]
                .iter()
                .all(|new| new.position.distance(Vec2::new(200.0, 90.0)) <= 36.01)
        );
    }
}

/// Runs past the second checkpoint, and returns the particles as they were then.
fn run_to_checkpoint(rig: &mut Rig) -> Vec<Particle> {
    loop {
        let frame = rig.lab.frame(1.0 / 60.0, rig.view);
        let samples = rig.execute(&frame);
        for sample in &samples {
            rig.lab.observe(sample);
        }
        if let Some(sample) = samples.first().filter(|_| rig.reading("age") > 0.5) {
            assert!(
                rig.reading("age") < 1.1 && rig.reading("checkpoint") == sample.bytes.len() as f64
            );
            return sample.values();
        }
    }
}

#[test]
fn the_world_outlives_its_device() {
    let mut rig = Rig::new("life", "count=600");
    let saved = run_to_checkpoint(&mut rig);
    let age = rig.reading("age");
    let later = rig.run(20).particles();

    let mut moved = Rig {
        lab: rig.lab,
        ..Rig::new("life", "")
    };
    moved.lab.move_to(Device::default());
    assert!(moved.particles() == saved && moved.reading("age") == age);
    assert!(moved.run(20).particles() == later);
}

#[test]
fn a_lower_tier_keeps_an_even_sample_of_each_species() {
    let mut rig = Rig::new("life", "count=1200");
    let saved = run_to_checkpoint(&mut rig);
    let mut moved = Rig {
        lab: rig.lab,
        ..Rig::new("life", "").interpreted()
    };
    moved.set("count=250");
    moved.lab.move_to(Device::interpreter(Tier::Canvas2d, 5000));

    let old_ids: Vec<usize> = moved
        .particles()
        .iter()
        .map(|kept| saved.iter().position(|old| old == kept).unwrap())
        .collect();
    assert!(
        old_ids.len() == 250
            && old_ids.is_sorted_by(|a, b| a < b)
            && old_ids
                .iter()
                .enumerate()
                .all(|(id, old)| id % 6 == old % 6)
    );
    assert_near(
        old_ids.iter().filter(|&&old| old < 600).count() as f64,
        125.0,
        8.0,
    );
}

#[test]
fn a_large_checkpoint_arrives_in_slices_and_is_of_one_moment() {
    let mut rig = Rig::new(
        "life",
        "count=70000&radius=10&lines=off&ghosts=off&bloom=0&layer=grid",
    );
    rig.view = View::new(1600.0, 900.0);
    rig.view.pixel_ratio = 0.05;
    let first = rig.step(0.0);
    // That frame's sample went to the test, so a change asks for another checkpoint.
    rig.set("size=2");
    assert!(rig.run_at(1, 0.0).run(3).particles() != first);
    rig.lab.move_to(Device::default());
    rig.offscreen = crate::rig::GPU.with(particles::Offscreen::new);
    assert!(rig.particles() == first);
}
