use glam::Vec2;
use scenes::fountain::Droplet;

use crate::rig::{Rig, assert_near};

#[test]
fn the_live_count_is_emitters_times_births_times_lifetime() {
    for (emitters, births, lifetime) in [
        (1, 700.0, 0.6),
        (3, 251.0, 1.0),
        (5, 400.0, 0.4),
        (0, 500.0, 0.3),
    ] {
        let mut rig = Rig::new(
            "fountain",
            &format!("emitters={emitters}&count={births}&lifetime={lifetime}&head-start=2"),
        );
        let expected = f64::from(emitters) * births * lifetime;
        assert_near(rig.run(8).reading("alive"), expected, 0.015 * expected);

        rig.set("emitters=0");
        assert_eq!(rig.run_at(42, 1.0 / 24.0).reading("alive"), 0.0);
    }
}

#[test]
fn compaction_keeps_the_survivors_in_order_and_they_avoid_the_obstacles() {
    let mut rig = Rig::new("fountain", "count=300&lifetime=2&head-start=4");
    let alive = rig.run(1).reading("alive") as usize;
    let before = rig.read::<Droplet>(0.0, "particles");
    let after = rig.read::<Droplet>(0.04, "particles");
    let survivors: Vec<&Droplet> = before[..alive]
        .iter()
        .filter(|old| old.age + 0.04 < old.lifetime)
        .collect();
    assert!(survivors.len() < alive && survivors.len() > 1500);
    for (old, new) in survivors.into_iter().zip(after) {
        assert_eq!(
            (new.lifetime, new.emitter, new.age),
            (old.lifetime, old.emitter, old.age + 0.04)
        );
        assert!(
            new.position.y >= -0.951 && new.position.distance(Vec2::new(0.5, -0.42)) > 0.199,
            "{new:?}"
        );
    }
}

#[test]
fn the_picture_needs_no_readback() {
    let mut watched = Rig::new("fountain", "count=500");
    let mut unwatched = Rig::new("fountain", "count=500");
    let first = watched.run(1).brightness();
    for _ in 0..30 {
        let mut frame = unwatched.lab.frame(1.0 / 60.0, unwatched.view);
        frame.plans[0].probes.clear();
        frame.plans[0].inspection.clear();
        unwatched.execute(&frame);
    }
    assert!(watched.run(29).pixels() == unwatched.pixels() && unwatched.brightness() > first + 0.3);
}
