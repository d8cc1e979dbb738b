//! Frames that are planned and never shown: a new scene's head start, and a paused lab's run ahead.

use plan::{Device, Plan};

use crate::clock::LONGEST_FRAME;
use crate::demo::Demo;
use crate::readings::Readings;
use crate::scene::{Input, Scene};
use crate::settings::Settings;
use crate::standard::{COUNT, HEAD_START};

/// How many frames cost as much as `worth` would at the device's comfortable count.
pub fn affordable_frames(worth: u32, demo: &Demo, settings: &Settings, device: &Device) -> u32 {
    let cost_a_frame = u64::from(settings.whole(&COUNT).max(1)) * u64::from(demo.weight);
    (u64::from(worth) * u64::from(device.comfortable_count.min(8_000_000)) / cost_a_frame) as u32
}

/// Runs a new scene unseen for a while, so that its first picture already has structure.
pub fn head_start(
    demo: &Demo,
    scene: &mut dyn Scene,
    input: Input,
    readings: &mut Readings,
) -> Vec<Plan> {
    // A light demo spends most of a frame on drawing, which a head start skips.
    // A heavy one does not.
    let worth = if demo.weight > 10 { 50 } else { 200 };
    let wanted = (input.settings.number(&HEAD_START) / LONGEST_FRAME).round() as u32;
    let frames = wanted.min(affordable_frames(worth, demo, input.settings, input.device));
    // These frames are longer than the reader's, so a bug's damage would not be what their screen
    // gives.
    let settings = &input.settings.without_bugs();
    let unseen = Input {
        settings,
        elapsed: LONGEST_FRAME,
        seen: false,
        instruments: &[],
        pointer: None,
        pressed: false,
        click: None,
        ..input
    };
    let mut plans = Vec::new();
    for _ in 0..frames {
        plans.extend(scene.plan(&unseen, readings));
    }
    plans
}

/// Plans a frame, and before it `ahead` more, of which only those that mark the last picture are
/// drawn.
pub fn plan_run(
    scene: &mut dyn Scene,
    mut input: Input,
    ahead: u32,
    readings: &mut Readings,
) -> Vec<Plan> {
    // The first frame to be drawn uploads more than a steady one, so it must not be the last.
    let drawn = scene.lag(input.settings, input.instruments).picture.max(1);
    let mut plans = Vec::new();
    for remaining in (1..=ahead).rev() {
        let early = Input {
            seen: remaining <= drawn,
            passing: true,
            sampling: false,
            click: None,
            ..input
        };
        plans.extend(scene.plan(&early, readings));
        input.changed = false;
    }
    plans.extend(scene.plan(&input, readings));
    plans
}
