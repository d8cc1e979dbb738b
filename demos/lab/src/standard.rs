//! The controls that a lab itself acts on. A demo offers whichever of them it likes.

use crate::control::Control;

pub const fn count(most: f64, default: f64) -> Control {
    Control::number("count", "Particles", [1.0, most], 1.0, default)
}

/// Stands for any demo's count control, since settings are found by name.
pub const COUNT: Control = count(f64::MAX, 1.0);
/// Names all the cells of a demo's matrix at once.
pub const MATRIX: &str = "matrix";
/// A count stops at this until the reader turns on [`BEYOND`].
pub const USUAL_MOST: f64 = 32_000_000.0;
pub const BEYOND: Control = Control::switch("beyond", "Allow more than 32 million");
pub const SEED: Control = Control::number("seed", "Seed", [0.0, 999_999.0], 1.0, 1.0);
pub const HEAD_START: Control =
    Control::number("head-start", "Head start", [0.0, 20.0], 0.5, 0.0).in_units("s");
pub const PIXEL_RATIO: Control =
    Control::choice("pixel-ratio", "Pixel ratio", &["auto", "0.5", "1", "2"]);
