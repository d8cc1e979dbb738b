//! Times a lab's frames, for its readouts, its governor and its comparisons.

mod comparison;
mod governor;
mod timing;

pub use comparison::{Comparison, median};
pub use governor::{Governor, Levers, Policy, QUALITY, Quality};
pub use timing::{Clock, Window};

use glam::{UVec2, Vec2};
use plan::timing::Timing;
use plan::{Frame, Plan, Probe, Sample, Tier};
use text::{Name, number};

use crate::instrument::Figure;
use crate::readings::{Readings, Value};
use crate::settings::Settings;
use crate::standard::COUNT;
use crate::view::fixed_pixel_ratio;

pub const PROBE: &str = "timing";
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
    clock: Clock,
    /// What the frame being planned should be tagged with.
    tag: u32,
    doubts: u32,
    latest_sample_tag: u32,
    /// How many samples in a row have had that tag.
    streak: usize,
    window: Window,
    /// The milliseconds from the frame before last to the last.
    interval: f32,
    /// The CPU's share of recent frames.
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

    /// The quality for the next frame. A comparison also puts its own settings in place.
    pub(crate) fn choose(&mut self, settings: &mut Settings, is_live: bool) -> Quality {
        let (quality, tag) = match &mut self.comparison {
            Some(comparison) => {
                *settings = comparison.settings(settings);
                (Quality::default(), comparison.tag())
            }
            // The picture that the reader stops to look at need not be hurried.
            None if !is_live => (
                Quality {
                    cohorts: 1,
                    ..self.governor.quality()
                },
                0,
            ),
            None => self.governor.next_frame(self.clock),
        };
        self.tag = tag;
        quality
    }

    /// Tells the governor what the frame that has just been planned left open.
    pub(crate) fn review(
        &mut self,
        settings: &Settings,
        levers: Levers,
        size: Vec2,
        pixels: UVec2,
    ) {
        if self.comparison.is_some() {
            return;
        }
        let ratio_is_free = fixed_pixel_ratio(settings).is_none();
        let levers = Levers {
            sharpness: ratio_is_free.then(|| pixels.x as f32 / size.x),
            count: settings.whole(&COUNT),
            area: size.element_product(),
            ..levers
        };
        self.governor.review(Policy::of(settings), levers);
    }

    /// Asks for the time of a frame that came `elapsed` seconds after the last.
    pub(crate) fn time(&mut self, frame: &mut Frame, elapsed: f64) {
        // On a fast screen, a demo with fixed steps has frames that only draw.
        let steps = frame
            .plans
            .iter()
            .flat_map(Plan::dispatches)
            .any(|dispatch| dispatch.stepping.is_some());
        if steps && let Some(plan) = frame.plans.last_mut() {
            self.interval = 1000.0 * elapsed as f32;
            plan.timer = Some(Probe {
                name: Name::new(PROBE),
                tag: self.tag,
                ..Probe::default()
            });
        }
    }

    /// For when the work has changed.
    pub(crate) fn forget(&mut self) {
        self.window = Window::default();
        self.latest = None;
        self.governor.reconsider();
    }

    pub(crate) fn observe(&mut self, sample: &Sample, tier: Tier, readings: &mut Readings) {
        let timing = match timing::read(sample) {
            Ok(timing) if self.clock == Clock::Device => {
                self.doubts = self.doubts.saturating_sub(1);
                timing
            }
            Err(Clock::Nonsense) if self.doubts < MOST_DOUBTS => {
                self.doubts += 1;
                return;
            }
            other => {
                if self.clock == Clock::Device {
                    self.clock = other.err().unwrap_or(Clock::Nonsense);
                    self.window = Window::default();
                }
                Timing {
                    total: self.interval,
                    ..Timing::default()
                }
            }
        };
        let tag = sample.probe.tag;
        if self.latest_sample_tag != tag {
            self.latest_sample_tag = tag;
            self.streak = 0;
        }
        self.streak += 1;
        // A frame this slow has no queue behind it.
        let is_felt = self.streak > self.clock.lag() || timing.total > 100.0;
        if is_felt {
            self.governor.observe(tag, timing, self.clock);
        }
        if is_felt && let Some(comparison) = &mut self.comparison {
            comparison.observe(tag, timing);
            readings.show(COMPARISON.name, comparison.diagram(self.clock));
            if comparison.is_finished() {
                self.comparison = None;
            }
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
        let milliseconds = number::fixed(measured.timing.total.into(), 2);
        readings.report("time", Value::Text(format!("{milliseconds} ms {kind}")));
        let submitting = Value::measure(measured.submitting.into(), 2, " ms");
        readings.report("cpu-time", submitting);
        readings.show(PASSES.name, window.diagram(self.clock));
        self.latest = Some(measured);
    }
}
