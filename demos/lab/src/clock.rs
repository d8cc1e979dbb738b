//! Time: how much a frame counts for, and how many frames finish.

/// A stall slows the motion instead of throwing the particles.
pub const LONGEST_FRAME: f64 = 1.0 / 24.0;
/// The frame that "a frame" means in a control's unit, and that the step button takes.
pub const NOMINAL_FRAME: f64 = 1.0 / 60.0;

// ANCHOR: frame_time
/// The seconds that a frame counts for, whatever the clock claimed.
pub fn frame_time(elapsed: f64) -> f64 {
    if elapsed.is_finite() {
        elapsed.clamp(0.0, LONGEST_FRAME)
    } else {
        0.0
    }
}
// ANCHOR_END: frame_time

// ANCHOR: trail_alpha
/// The share of a trail that fades in `elapsed` seconds, if `fade` of it does in 1/60 s.
pub fn trail_alpha(fade: f64, elapsed: f64) -> f64 {
    1.0 - (1.0 - fade).powf(60.0 * elapsed)
}
// ANCHOR_END: trail_alpha

/// A frame rate is withdrawn when no frame has finished for this long.
const STALL_SECONDS: f64 = 2.0;

/// Measures frames a second over windows of half a second.
#[derive(Default)]
pub struct FrameRate {
    window_start: Option<(f64, u32)>,
}

impl FrameRate {
    /// Takes the time in seconds and the running total of finished frames. Gives a rate when a
    /// window closes.
    pub fn update(&mut self, now: f64, finished: u32) -> Option<f64> {
        let (since, before) = *self.window_start.get_or_insert((now, finished));
        if now - since < 0.5 || finished == before {
            return None;
        }
        self.window_start = Some((now, finished));
        Some(f64::from(finished.wrapping_sub(before)) / (now - since))
    }

    /// Whether frames have stopped finishing, so that the last rate is no longer true.
    pub fn has_stalled(&self, now: f64) -> bool {
        self.window_start
            .is_some_and(|(since, _)| now - since > STALL_SECONDS)
    }
}
