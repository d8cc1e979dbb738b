//! The controls that a flow field reads. `flow`, `rates` and `millions` each offer some of them.

use lab::control::Control;

use crate::attractor;

/// For those who allow more than 32 million.
pub const MOST_PARTICLES: f64 = 2e9;

pub const SPEED: Control = Control::number("speed", "Speed", [0.5, 8.0], 0.1, 2.5)
    .in_units("×")
    .showing_after(1.0);
pub const GRAVITY: Control = Control::number("gravity", "Pointer gravity", [-5.0, 5.0], 0.1, 1.0);
pub const SPREAD: Control = Control::number("spread", "Phase spread", [0.0, 3.0], 0.01, 0.06)
    .in_units("rad")
    .showing_after(3.0);
pub const FADE: Control = Control::number("fade", "Fade", [0.01, 1.0], 0.01, 0.2)
    .in_units("per 1/60 s")
    .showing_after(2.0);
pub const SIZE: Control = Control::number("size", "Radius", [0.5, 24.0], 0.1, 1.0).in_units("px");
pub const CURRENT: Control =
    Control::choice("current", "Current", &["waves", "wind"]).showing_after(3.0);
pub const EDGE: Control =
    Control::choice("edge", "At the edge", &["wrap", "clamp", "bounce"]).showing_after(4.0);
pub const PADDING: Control =
    Control::number("padding", "Padding", [0.0, 32.0], 1.0, 4.0).in_units("px");
pub const WORKGROUP_SIZE: Control = attractor::WORKGROUP_SIZE.starting_at(256.0);

/// `auto` leaves it to the governor.
pub const STEP_COHORTS: Control = Control::choice(
    "step-cohorts",
    "Step cohorts",
    &["1", "2", "3", "4", "8", "16", "32", "reference", "auto"],
);
pub const DRAW_COHORTS: Control = Control::choice(
    "draw-cohorts",
    "Draw cohorts",
    &["1", "2", "3", "4", "8", "16", "32", "reference"],
)
.showing_after(1.0);
pub const COHORT_ORDER: Control = Control::choice(
    "cohort-order",
    "Cohort order",
    &["interleaved", "contiguous"],
);

pub const DRAWING: Control = Control::choice(
    "drawing",
    "Drawing",
    &["auto", "splat", "triangles", "points", "reference", "quads"],
);
pub const COLOUR: Control = Control::choice("colour", "Colour by", &["heading", "cohort"]);
pub const STAGE: Control =
    Control::choice("stage", "Show", &["composite", "faded", "drawn", "texture"]);

pub const RECORD: Control = Control::choice("record", "Bytes a record", &["16", "32"]);
pub const CHUNK_LENGTH: Control = Control::choice(
    "chunk",
    "Particles a chunk",
    &["most", "1048576", "65536", "1024"],
);

pub const LOCAL_SEED: Control = Control::bug("local-seed", "Seed from the index in the chunk");
pub const SNAP: Control = Control::bug("snap", "Snap to the edge").showing_after(3.0);
pub const UNSCALED_STEP: Control =
    Control::bug("unscaled-step", "Do not scale the step").showing_after(1.0);
pub const DAMPING_PER_FRAME: Control =
    Control::bug("damping-per-frame", "Damp once a frame").showing_after(3.0);
pub const FADE_PER_FRAME: Control =
    Control::bug("fade-per-frame", "Fade once a frame").showing_after(1.0);
pub const FIXED_DEPOSIT: Control =
    Control::bug("fixed-deposit", "Add the same light every frame").showing_after(1.0);
pub const EIGHT_BIT: Control =
    Control::bug("eight-bit", "Keep the trails in 8 bits").showing_after(1.0);
