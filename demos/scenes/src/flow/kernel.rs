//! The kernels that step a flow field, with the parts that the settings choose.

use lab::settings::Settings;
use wgsl::Shader;

use super::controls::{CURRENT, DAMPING_PER_FRAME, EDGE, LOCAL_SEED, RECORD, SNAP};

/// How a particle looks, and how fast its trail fades.
pub const DRAW: &str = "flow/draw.wgsl";

pub fn step(settings: &Settings) -> Shader {
    let mut parts = match settings.chosen(&EDGE) {
        "clamp" => vec!["flow/edges/clamp.wgsl"],
        "bounce" => vec!["flow/edges/bounce.wgsl"],
        _ => settings.parts(&[(SNAP, "flow/bugs/snap.wgsl")]),
    };
    parts.extend(settings.parts(&[
        (DAMPING_PER_FRAME, "flow/bugs/damping-per-frame.wgsl"),
        (LOCAL_SEED, "flow/bugs/local-seed.wgsl"),
    ]));
    parts.extend(record_part(settings));
    if settings.is_chosen(&CURRENT, "wind") {
        parts.push("flow/wind.wgsl");
    }
    parts.push(DRAW);
    Shader::new("flow/step.wgsl", &parts)
}

pub fn step_and_splat(settings: &Settings) -> Shader {
    step(settings).entry("step_and_splat")
}

/// Every shader that reads the particles needs this, if they are padded.
pub fn record_part(settings: &Settings) -> Option<&'static str> {
    settings
        .is_chosen(&RECORD, "32")
        .then_some("flow/padded.wgsl")
}
