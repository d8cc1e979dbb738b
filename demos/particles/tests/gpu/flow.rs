use glam::Vec2;
use lab::View;
use plan::{Device, Particle};

use crate::rig::{Rig, assert_near, assert_state, wide};

/// One step on a 320 by 180 canvas, `time` simulated seconds after the start.
fn expected([x, y, vx, vy]: [f64; 4], phase: f64, time: f64, dt: f64, gravity: f64) -> [f64; 4] {
    let ox = 100.0 - x;
    let oy = 60.0 - y;
    let pull = if (3.0..=180.0).contains(&ox.hypot(oy)) {
        gravity * 1900.0 / (ox * ox + oy * oy)
    } else {
        0.0
    };
    let ax = 24.0 * (0.009 * y + 0.28 * time + phase).sin() + pull * ox;
    let ay = 24.0 * (0.007 * x - 0.22 * time + phase).cos() + pull * oy;
    let keep = 0.992f64.powf(60.0 * dt);
    let vx = (vx + ax * dt) * keep;
    let vy = (vy + ay * dt) * keep;
    [
        (x + vx * dt + 4.0).rem_euclid(328.0) - 4.0,
        (y + vy * dt + 4.0).rem_euclid(188.0) - 4.0,
        vx,
        vy,
    ]
}

#[test]
fn a_step_matches_f64_whichever_kernel_runs() {
    for (drawing, gravity) in [("triangles", 0.0), ("splat", 2.0), ("points", -3.0)] {
        let mut rig = Rig::new(
            "flow",
            &format!("count=3001&spread=0&speed=2&drawing={drawing}&gravity={gravity}"),
        );
        let mut before = rig.run(30).particles();
        before[0].position = Vec2::new(101.0, 61.0);
        rig.view.pointer = Some(Vec2::new(100.0, 60.0));
        for (start, end) in before.iter().zip(rig.step_from(&before, 0.02)) {
            assert_state(&end, expected(wide(start), 0.0, 1.04, 0.04, gravity), 2e-3);
        }
    }
}

#[test]
fn each_particle_has_its_own_phase_within_the_spread() {
    let start = [Particle {
        position: Vec2::splat(50.0),
        velocity: Vec2::ZERO,
    }; 400];
    let after = Rig::new("flow", "count=400&spread=1&speed=1")
        .run_at(1, 0.0)
        .step_from(&start, 0.04);
    let phase_of = |particle: &Particle| {
        let miss = |phase: &f64| {
            (expected(wide(&start[0]), *phase, 0.04, 0.04, 0.0)[3] - wide(particle)[3]).abs()
        };
        (-100..1100)
            .map(|step| f64::from(step) / 1000.0)
            .min_by(|a, b| miss(a).total_cmp(&miss(b)))
            .unwrap()
    };
    let phases: Vec<f64> = after.iter().map(phase_of).collect();
    assert!(phases.iter().all(|phase| (-0.002..=1.002).contains(phase)));
    assert_near(
        phases.iter().filter(|&&phase| phase < 0.25).count() as f64,
        100.0,
        30.0,
    );
}

#[test]
fn seeding_is_even_repeatable_and_within_nine_of_rest() {
    let particles = Rig::new("flow", "count=40000").particles();
    let mut cells = [0.0; 16];
    for particle in &particles {
        assert!(particle.velocity.abs().max_element() <= 9.0);
        let cell = ((particle.position + 4.0) / Vec2::new(328.0, 188.0) * 4.0).as_uvec2();
        cells[(cell.y * 4 + cell.x) as usize] += 1.0;
    }
    for count in cells {
        assert_near(count, 2500.0, 200.0);
    }
    assert!(
        particles.iter().any(|particle| particle.velocity.x < -8.9)
            && particles.iter().any(|particle| particle.velocity.y > 8.9)
    );
    assert_eq!(Rig::new("flow", "count=50").particles(), particles[..50]);
    assert_ne!(
        Rig::new("flow", "count=50&seed=2").particles(),
        particles[..50]
    );
}

fn fast(spans: Vec2) -> Particle {
    Particle {
        position: Vec2::new(300.0, 20.0),
        velocity: spans * Vec2::new(328.0, 188.0) / 0.04,
    }
}

#[test]
fn wrapping_keeps_the_overshoot_over_several_spans() {
    let start = [
        Vec2::new(0.2, -0.3),
        Vec2::new(3.4, -5.7),
        Vec2::new(-12.5, 40.25),
    ]
    .map(fast);
    let after = Rig::new("flow", "count=3&spread=0&speed=1")
        .run_at(1, 0.0)
        .step_from(&start, 0.04);
    for (start, end) in start.iter().zip(after) {
        assert_state(&end, expected(wide(start), 0.0, 0.04, 0.04, 0.0), 0.05);
    }
}

#[test]
fn clamping_stops_and_bouncing_reflects() {
    let start = [Vec2::new(0.2, -0.3), Vec2::new(1.4, 3.2)].map(fast);
    let step = |edge: &str| {
        Rig::new("flow", &format!("count=2&spread=0&speed=1&edge={edge}"))
            .run_at(1, 0.0)
            .step_from(&start, 0.04)
    };
    assert_state(&step("clamp")[0], [324.0, -4.0, 0.0, 0.0], 0.0);
    for (start, end) in start.iter().zip(step("bounce")) {
        let [.., vx, vy] = expected(wide(start), 0.0, 0.04, 0.04, 0.0);
        let reflect = |mut place: f64, mut velocity: f64, high: f64| {
            while !(-4.0..=high).contains(&place) {
                (place, velocity) = (
                    if place > high { 2.0 * high } else { -8.0 } - place,
                    -velocity,
                );
            }
            (place, velocity)
        };
        let ((x, vx), (y, vy)) = (
            reflect(300.0 + vx * 0.04, vx, 324.0),
            reflect(20.0 + vy * 0.04, vy, 184.0),
        );
        assert_state(&end, [x, y, vx, vy], 0.02);
    }
}

#[test]
fn a_resize_scales_every_resident_particle_parked_or_waiting() {
    let mut rig = Rig::new("flow", "count=2000&step-cohorts=8&padding=0");
    let before = rig.run(3).particles();
    rig.set("count=500");
    rig.view = View::new(160.0, 360.0);
    for (start, end) in before.iter().zip(rig.particles()) {
        assert_eq!(
            end,
            Particle {
                position: start.position * Vec2::new(0.5, 2.0),
                ..*start
            }
        );
    }
}

#[test]
fn one_chunk_and_many_give_the_same_particles_and_picture() {
    for query in [
        "drawing=splat",
        "step-cohorts=3&draw-cohorts=4",
        "step-cohorts=8&cohort-order=contiguous&colour=cohort",
    ] {
        let outcomes = [(128 << 20, 1.0), (16 * 3001, 4.0)].map(|(largest_binding, chunks)| {
            let mut rig = Rig::on(
                Device {
                    largest_binding,
                    ..Device::default()
                },
                "flow",
                &format!("count=2500&{query}"),
                &[],
            );
            rig.view = View::new(80.0, 45.0);
            rig.run(5).set("count=10007");
            rig.run(11).set("count=7000");
            rig.run(6);
            assert_eq!(rig.reading("chunks"), chunks);
            (rig.pixels(), rig.particles())
        });
        assert!(outcomes[0] == outcomes[1], "{query}");
    }
}

#[test]
fn growing_seeds_only_the_new_range() {
    let mut rig = Rig::new("flow", "count=1000");
    let before = rig.run(10).particles();
    rig.set("count=5000");
    let after = rig.particles();
    assert_eq!(after[..1000], before);
    assert_eq!(
        after[1000..],
        Rig::new("flow", "count=5000").particles()[1000..]
    );
}
