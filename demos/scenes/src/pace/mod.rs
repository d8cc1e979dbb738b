//! Times a lab's frames, for its readouts, its governor and its comparisons.

mod comparison;
mod governor;
mod timing;

pub use comparison::{Comparison, median};
pub use governor::{Governor, Levers, Policy, QUALITY, Quality};
pub use timing::{Clock, PROBE, Pass, Timing, Window};

use crate::demo::Figure;
use crate::device::Tier;
use crate::number;
use crate::plan::Sample;
use crate::readings::{Readings, Value};

pub const PASSES: Figure = Figure {
    name: "passes",
    label: "Time by pass, in milliseconds",
    height: 180,
};
pub const COMPARISON: Figure = Figure {
    name: "comparison",
    label: "Milliseconds a frame, on this device",
    height: 50,
};

/// Frames between fresh figures.
const WINDOW: usize = 20;
/// An odd timestamp is dropped. When they outnumber the sound ones by this many, none is believed.
const MOST_DOUBTS: u32 = 8;

#[derive(Default)]
pub struct Pace {
    pub governor: Governor,
    pub comparison: Option<Comparison>,
    /// The means of the last full window.
    pub latest: Option<Measured>,
    pub(crate) clock: Clock,
    doubts: u32,
    /// The latest sample's tag, and how many in a row have had it.
    streak: (u32, usize),
    window: Window,
    /// In milliseconds: from the frame before last to the last, and the CPU's share of recent frames.
    pub(crate) interval: f32,
    cpu: Window,
}

#[derive(Clone, Copy, Debug)]
pub struct Measured {
    pub timing: Timing,
    pub clock: Clock,
    /// The milliseconds that the CPU took to plan and submit a frame.
    pub submitting: f32,
}

impl Pace {
    /// Takes how long the CPU spent planning and submitting a frame.
    pub fn note_submission(&mut self, milliseconds: f64) {
        self.cpu.0.truncate(3 * WINDOW);
        self.cpu.0.insert(
            0,
            Timing {
                total: milliseconds as f32,
                ..Timing::default()
            },
        );
    }

    /// For when the work has changed.
    pub(crate) fn forget(&mut self) {
        (self.window, self.latest) = (Window::default(), None);
        self.governor.reconsider();
    }

    pub(crate) fn observe(&mut self, sample: &Sample, tier: Tier, readings: &mut Readings) {
        let timing = match Timing::read(sample) {
            Ok(timing) if self.clock == Clock::Device => {
                self.doubts = self.doubts.saturating_sub(1);
                timing
            }
            Err(Clock::Nonsense) if self.doubts < MOST_DOUBTS => return self.doubts += 1,
            other => {
                if self.clock == Clock::Device {
                    (self.clock, self.window) =
                        (other.err().unwrap_or(Clock::Nonsense), Window::default());
                }
                Timing {
                    total: self.interval,
                    ..Timing::default()
                }
            }
        };
        let tag = sample.probe.tag;
        self.streak = (
            tag,
            if self.streak.0 == tag {
                self.streak.1 + 1
            } else {
                1
            },
        );
        // A frame this slow has no queue behind it.
        let is_felt = self.streak.1 > self.clock.lag() || timing.total > 100.0;
        if is_felt {
            self.governor.observe(tag, timing, self.clock);
        }
        if let Some(comparison) = self.comparison.as_mut().filter(|_| is_felt) {
            comparison.observe(tag, timing);
            readings.show(COMPARISON.name, comparison.diagram(self.clock));
            self.comparison
                .take_if(|comparison| comparison.is_finished());
        }
        self.window.0.push(timing);
        if self.window.is_full(WINDOW) {
            self.report(tier, readings);
        }
    }

    fn report(&mut self, tier: Tier, readings: &mut Readings) {
        let window = std::mem::take(&mut self.window);
        let measured = Measured {
            timing: window.mean(),
            clock: self.clock,
            submitting: self.cpu.mean().total,
        };
        let kind = match (self.clock, tier) {
            (Clock::Device, Tier::WebGpu) => "GPU time",
            (Clock::Device, _) => "interpreter time",
            (Clock::Missing, _) => "frame time (no timestamps)",
            (Clock::Nonsense, _) => "frame time (faulty timestamps)",
        };
        readings.report(
            "time",
            Value::Text(format!(
                "{} ms {kind}",
                number::fixed(measured.timing.total.into(), 2)
            )),
        );
        readings.report(
            "cpu-time",
            Value::measure(measured.submitting.into(), 2, " ms"),
        );
        readings.show(PASSES.name, window.diagram(self.clock));
        self.latest = Some(measured);
    }
}
