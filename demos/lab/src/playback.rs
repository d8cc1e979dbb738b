//! Whether a lab is running, paused or stepping, and so how much time its next frame counts for.

use plan::Frame;

use crate::clock::NOMINAL_FRAME;
use crate::lab::Lab;
use crate::view::View;

/// Enough for trails and readouts.
const FRAMES_FOR_A_STILL: u32 = 16;

#[derive(Default)]
pub struct Playback {
    paused: bool,
    steps_owed: u32,
    /// The least that the next frame must run ahead.
    run_owed: u32,
    /// A paused lab draws again only when something has changed.
    pub stale: bool,
    last_frame: Option<f64>,
}

impl Playback {
    /// For a reader who has asked for less motion: paused, on a picture that has had time to
    /// develop.
    pub fn still() -> Self {
        Self {
            paused: true,
            run_owed: FRAMES_FOR_A_STILL,
            stale: true,
            ..Self::default()
        }
    }

    pub fn is_paused(&self) -> bool {
        self.paused
    }

    pub fn wants_frame(&self) -> bool {
        !self.paused || self.stale || self.steps_owed > 0
    }

    /// Whether that many seconds have passed since the last frame.
    /// The margin is for a screen's uneven beat.
    pub fn has_waited(&self, now: f64, interval: f64) -> bool {
        self.last_frame
            .is_none_or(|last| now - last >= 0.9 * interval)
    }

    pub fn set_paused(&mut self, paused: bool) {
        self.paused = paused;
        self.last_frame = None;
        if !paused {
            self.steps_owed = 0;
            self.run_owed = 0;
        }
    }

    pub fn owe_step(&mut self) {
        self.steps_owed += 1;
    }

    /// Forgets the clock, so that time spent hidden does not count.
    pub fn rest(&mut self) {
        self.last_frame = None;
    }

    /// The lab's next frame, where `now` is in seconds.
    pub fn frame(&mut self, lab: &mut Lab, now: f64, view: View) -> Frame {
        let frame = if self.paused {
            self.paused_frame(lab, view)
        } else {
            let elapsed = now - self.last_frame.unwrap_or(now);
            self.last_frame = Some(now);
            lab.frame(elapsed, view)
        };
        self.stale = lab.awaits_vetting();
        frame
    }

    /// A change that acts through the motion would never show in a redraw, so the lab runs ahead to
    /// its outcome.
    fn paused_frame(&mut self, lab: &mut Lab, view: View) -> Frame {
        // Whoever has the inspector open is following the lab step by step.
        let settling = if lab.inspector.is_some() {
            0
        } else {
            lab.frames_to_settle()
        };
        let ahead = settling.max(std::mem::take(&mut self.run_owed));
        lab.sample_next_frame();
        let frame = if ahead > 0 {
            lab.run_ahead(ahead, view)
        } else if self.steps_owed > 0 {
            self.steps_owed -= 1;
            lab.frame(NOMINAL_FRAME, view)
        } else {
            lab.frame(0.0, view)
        };
        lab.rest();
        frame
    }
}
