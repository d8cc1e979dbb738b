use lab::View;
use plan::{BufferId, Op};

use crate::rig::{Rig, assert_near};

/// The mean light in the trail texture after one more frame.
fn light(rig: &mut Rig, elapsed: f64) -> f64 {
    let mut frame = rig.lab.frame(elapsed, rig.view);
    let rows = frame.pixels.y;
    let buffer = BufferId::named("row_light");
    let plan = &mut frame.plans[0];
    plan.storage(buffer, u64::from(rows) * 4);
    plan.inspection.push(Op::MeasureLight(buffer));
    plan.probe("light", 0, [buffer.bytes(0, u64::from(rows) * 4)]);
    rig.offscreen.run(&frame).unwrap()[0]
        .values::<f32>()
        .into_iter()
        .map(f64::from)
        .sum::<f64>()
        / f64::from(rows)
}

fn small(query: &str) -> Rig {
    let mut rig = Rig::new("flow", &format!("count=6000&padding=0&{query}"));
    rig.view = View::new(128.0, 72.0);
    rig
}

#[test]
fn trails_are_as_bright_at_30_60_144_and_360_hz_in_every_style() {
    let shown_at_60 = small("drawing=splat").run(30).brightness();
    for drawing in ["splat", "points", "triangles"] {
        let lights = [30, 60, 144, 360].map(|rate| {
            let mut rig = small(&format!("drawing={drawing}"));
            let light = light(
                rig.run_at(rate / 2 - 1, 1.0 / f64::from(rate)),
                1.0 / f64::from(rate),
            );
            assert_near(rig.brightness() / shown_at_60, 1.0, 0.06);
            light
        });
        println!("{drawing}: {lights:?}");
        // The exposure aims an even field at this mean.
        assert_near(lights[1] / 0.34, 1.0, 0.03);
        // Half floats may be rounded towards zero, which costs a little more at each higher rate.
        for light in lights {
            assert_near(light / lights[1], 1.0, 0.035);
        }
    }
}

#[test]
fn splats_and_points_light_the_same_pixels() {
    let lit = |drawing: &str| {
        small(&format!("count=900&fade=1&drawing={drawing}"))
            .run(3)
            .pixels()
            .chunks(3)
            .map(|pixel| pixel != [5, 7, 13])
            .collect::<Vec<_>>()
    };
    let splat = lit("splat");
    let points = lit("points");
    assert!(splat.iter().filter(|&&lit| lit).count() > 800);
    // A rasteriser snaps a point to a fine grid, which moves the odd one over a pixel's border.
    assert!(splat.iter().zip(&points).filter(|(a, b)| a != b).count() < 20);
}

#[test]
fn the_fade_follows_the_wall_clock_whatever_the_speed() {
    for (rate, speed) in [(30, 8.0), (60, 0.5), (144, 2.5), (360, 8.0)] {
        let mut rig = small(&format!("speed={speed}"));
        let before = light(&mut rig, 0.01);
        // One particle's light is nothing beside that of the 6,000 which were there.
        rig.set("count=1&size=0.5");
        let after = light(
            rig.run_at(rate / 6 - 1, 1.0 / f64::from(rate)),
            1.0 / f64::from(rate),
        );
        assert_near(after / before, 0.8f64.powi(10), 0.008);
    }
}

#[test]
fn a_paused_reader_can_see_each_stage_of_one_frame() {
    let mut rig = small("count=300&fade=0.1");
    let whole = rig.run(20).pixels();
    let shown = ["faded", "drawn", "texture", "composite"].map(|stage| {
        rig.set(&format!("stage={stage}"));
        rig.run_at(1, 0.0);
        (rig.brightness(), rig.pixels())
    });
    assert!(shown[1].0 < shown[0].0 && shown[0].0 < shown[3].0 && shown[1].0 > 9.0);
    assert!(shown[2].1.chunks(3).all(|pixel| pixel[2] == 0));
    assert!(shown[3].1 == whole);
}
