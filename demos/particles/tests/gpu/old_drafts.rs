//! Drafts that were made before the shader files were merged still do what their authors meant.

use coursework::entry::Entry;
use glam::Vec2;
use lab::clock::NOMINAL_FRAME;
use plan::Particle;
use wgsl::Files;

use crate::edits::{both, run_edited};
use crate::rig::Rig;

fn draft(id: &str) -> Files {
    let export = include_str!("../../../coursework/tests/fixtures/export-2-labs.json");
    let export: serde_json::Value = serde_json::from_str(export).unwrap();
    let json = export["entries"][id].to_string();
    Entry::from_json(&json, &library::book()).unwrap().draft
}

/// Every particle must pass the test under the draft, and some must fail it without.
#[track_caller]
fn assert_effect(id: &str, demo: &str, query: &str, test: impl Fn(&Particle) -> bool) {
    for mut rig in both(demo, &format!("count=100&head-start=0&{query}")) {
        assert!(!rig.run(3).particles().iter().all(&test));
        // So that the instruments' kernels are vetted too.
        rig.lab.sample_next_frame();
        run_edited(&mut rig, &draft(id), 12).unwrap();
        let particles = rig.step(NOMINAL_FRAME);
        assert!(particles.iter().all(&test), "{:?}", particles[0]);
    }
}

#[test]
fn a_new_helper_runs_with_the_file_that_it_asked_for() {
    for drawing in ["drawing=sprites", "drawing=splat"] {
        assert_effect("play-attractor", "attractor", drawing, |particle| {
            (3.0..4.0).contains(&particle.velocity.x)
        });
    }
}

#[test]
fn a_step_and_its_splatting_twin_each_keep_their_own_edit() {
    for (drawing, place) in [("sprites", [0.25, 0.75]), ("splat", [0.5, -0.5])] {
        assert_effect(
            "play-races",
            "races",
            &format!("drawing={drawing}"),
            |particle| particle.position == Vec2::from(place),
        );
    }
    for (drawing, speed) in [("points", 2.0), ("splat", 3.0)] {
        assert_effect(
            "play-millions",
            "millions",
            &format!("drawing={drawing}"),
            |particle| particle.velocity == Vec2::splat(speed),
        );
    }
}

/// A push of 100 a frame, of which a share `kept` survives each frame, settles at this speed.
fn settles(kept: f32) -> impl Fn(&Particle) -> bool {
    let velocity = Vec2::new(100.0 * kept / (1.0 - kept), 0.0);
    move |particle| particle.velocity.distance(velocity) < 1.0
}

#[test]
fn edits_of_two_files_that_are_now_one_both_run() {
    assert_effect("play-flow", "flow", "speed=1", settles(0.5));
    assert_effect(
        "play-flow@7d6605293f1db94e",
        "flow",
        "speed=1",
        settles(0.25),
    );
}

#[test]
fn an_edited_bug_runs_when_its_switch_is_on() {
    assert_effect("play-rates", "rates", "damping-per-frame=on", |particle| {
        particle.velocity == Vec2::ZERO
    });
}

#[test]
fn a_half_typed_edit_is_refused_at_its_own_line() {
    let files = draft("play-fountain");
    let remarks = run_edited(&mut Rig::new("fountain", ""), &files, 1).unwrap_err();
    assert!(remarks[0].message.contains("never closed"), "{remarks:?}");
    let mut lines = files["fountain/step.wgsl"].lines();
    let line = lines.nth(remarks[0].line as usize - 1).unwrap();
    assert!(line.contains("old ones fall faster"), "{line}");
}
