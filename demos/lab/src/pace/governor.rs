//! Holds a frame budget by giving up sharpness or using cohorts, and picks the quicker way to draw.

use plan::timing::{Pass, Timing};

use super::timing::{Clock, Window};
use crate::control::Control;
use crate::readings::{Readings, Value};
use crate::settings::Settings;

pub const QUALITY: Control = Control::choice(
    "quality",
    "Quality",
    &["balanced", "battery", "fidelity", "density", "off"],
);

const WINDOW: usize = 12;
/// The frames that the other way of drawing is tried for.
const TRIAL: usize = 4;
/// The most particles that it is tried with, since rasterising can be many times slower.
const MOST_TRIED: u32 = 4_000_000;
const MOST_TRIED_OVER_BUDGET: u32 = 32_000_000;
const MOST_PATIENCE: u32 = 300;
const MOST_COHORTS: u32 = 16;

/// What the governor has chosen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Quality {
    /// The most device pixels for a CSS pixel.
    pub sharpest: f32,
    pub cohorts: u32,
    /// Whether to use the rasteriser where a kernel could draw instead.
    pub raster: bool,
}

impl Default for Quality {
    fn default() -> Self {
        Self {
            sharpest: f32::INFINITY,
            cohorts: 1,
            raster: false,
        }
    }
}

/// What a frame left open, and so what the governor may change.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Levers {
    pub cohorts: bool,
    pub drawing: bool,
    /// The device pixels that it used for a CSS pixel, unless a control fixes that.
    pub sharpness: Option<f32>,
    pub count: u32,
    /// The canvas's area in CSS pixels.
    pub area: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Policy {
    /// Seconds from one frame to the next.
    pub interval: f64,
    /// The milliseconds of that which the device may use.
    budget: f32,
    least_sharp: f32,
    cohorts: bool,
    /// Whether to wait out the interval, even when a frame could come sooner.
    saves_power: bool,
}

impl Policy {
    /// A demo that gives the reader no say in it is not governed.
    pub fn of(settings: &Settings) -> Option<Self> {
        if !settings.has(&QUALITY) {
            return None;
        }
        let balanced = Self {
            interval: 1.0 / 60.0,
            budget: 14.0,
            least_sharp: 1.0,
            cohorts: true,
            saves_power: false,
        };
        match settings.chosen(&QUALITY) {
            "balanced" => Some(balanced),
            "battery" => Some(Self {
                interval: 1.0 / 30.0,
                budget: 5.0,
                least_sharp: 0.5,
                saves_power: true,
                ..balanced
            }),
            "fidelity" => Some(Self {
                interval: 1.0 / 30.0,
                budget: 30.0,
                least_sharp: f32::INFINITY,
                ..balanced
            }),
            "density" => Some(Self {
                least_sharp: 0.5,
                cohorts: false,
                ..balanced
            }),
            _ => None,
        }
    }

    pub fn least_interval(&self) -> f64 {
        if self.saves_power { self.interval } else { 0.0 }
    }
}

/// One step down, and the frame's cost before and after it.
struct Concession {
    before: Quality,
    cost_before: f32,
    cost_after: Option<f32>,
}

#[derive(Default)]
pub struct Governor {
    quality: Quality,
    concessions: Vec<Concession>,
    window: Window,
    /// Changes with the quality, so that frames which were queued before can be told apart.
    round: u32,
    circumstances: Option<(Policy, Levers)>,
    tried_drawing: bool,
    /// The cost to beat, and how many frames have been drawn in the other way.
    trial: Option<(f32, usize)>,
    /// Each has been tried, and has not helped.
    coarser_is_useless: bool,
    cohorts_are_useless: bool,
    /// The windows with room to spare that must pass before a step up. Each one doubles it.
    patience: u32,
    calm: u32,
}

impl Governor {
    pub fn quality(&self) -> Quality {
        self.quality
    }

    /// The quality for the next frame, and the tag for its timing.
    pub fn next_frame(&mut self, clock: Clock) -> (Quality, u32) {
        match &mut self.trial {
            Some((_, drawn)) if *drawn < TRIAL + clock.lag() => {
                *drawn += 1;
                let other_way = Quality {
                    raster: !self.quality.raster,
                    ..self.quality
                };
                (other_way, self.round)
            }
            // Its timings are still on their way. If they were dropped, it is given up in the end.
            Some((_, drawn)) if *drawn < 30 * TRIAL => {
                *drawn += 1;
                (self.quality, u32::MAX)
            }
            Some(_) => {
                self.choose(self.quality);
                (self.quality, self.round)
            }
            None => (self.quality, self.round),
        }
    }

    /// For when a control has changed, which may have changed what helps.
    pub fn reconsider(&mut self) {
        self.tried_drawing = false;
        self.coarser_is_useless = false;
        self.cohorts_are_useless = false;
        self.choose(self.quality);
    }

    /// Starts again from full quality when the job has really changed.
    pub fn review(&mut self, policy: Option<Policy>, levers: Levers) {
        let near = |a: f32, b: f32| a.max(b) <= 1.5 * a.min(b);
        let same = self.circumstances.is_some_and(|(old_policy, old)| {
            let kept =
                |levers: Levers| (levers.cohorts, levers.drawing, levers.sharpness.is_some());
            Some(old_policy) == policy
                && kept(old) == kept(levers)
                && near(old.count as f32, levers.count as f32)
                && near(old.area, levers.area)
        });
        match &mut self.circumstances {
            Some((_, old)) if same => old.sharpness = levers.sharpness,
            _ => {
                *self = Self {
                    round: self.round + 1,
                    circumstances: policy.zip(Some(levers)),
                    ..Self::default()
                }
            }
        }
    }

    pub fn observe(&mut self, tag: u32, timing: Timing, clock: Clock) {
        let Some((policy, levers)) = self.circumstances.filter(|_| tag == self.round) else {
            return;
        };
        self.window.0.push(timing);
        let frames = if self.trial.is_some() { TRIAL } else { WINDOW };
        if !self.window.is_full(frames) {
            return;
        }
        let timing = std::mem::take(&mut self.window).mean();
        // Frame time sits at the interval when all is well.
        let budget = if clock == Clock::Device {
            policy.budget
        } else {
            1200.0 * policy.interval as f32
        };
        let over = timing.total > budget;
        let most_tried = if over {
            MOST_TRIED_OVER_BUDGET
        } else {
            MOST_TRIED
        };
        if let Some((to_beat, _)) = self.trial {
            let wins = timing.total < 0.85 * to_beat;
            self.choose(Quality {
                raster: self.quality.raster != wins,
                ..self.quality
            });
        } else if levers.drawing
            && !self.tried_drawing
            && levers.count <= most_tried
            && (over || clock == Clock::Device)
        {
            self.choose(self.quality);
            self.tried_drawing = true;
            self.trial = Some((timing.total, 0));
        } else if !self.undo_useless(timing.total) {
            if over {
                self.step_down(timing, policy, levers)
            } else {
                self.step_up(timing.total, budget)
            }
        }
    }

    fn choose(&mut self, quality: Quality) {
        self.quality = quality;
        self.trial = None;
        self.window = Window::default();
        self.calm = 0;
        self.round += 1;
    }

    /// A screen that is itself slow, or a cost that lies elsewhere, is no reason to spoil the
    /// picture.
    fn undo_useless(&mut self, cost: f32) -> bool {
        let Some(latest) = self
            .concessions
            .last_mut()
            .filter(|latest| latest.cost_after.is_none())
        else {
            return false;
        };
        latest.cost_after = Some(cost);
        let Some(useless) = self
            .concessions
            .pop_if(|latest| cost > 0.93 * latest.cost_before)
        else {
            return false;
        };
        if useless.before.cohorts == self.quality.cohorts {
            self.coarser_is_useless = true;
        } else {
            self.cohorts_are_useless = true;
        }
        self.choose(useless.before);
        true
    }

    fn step_down(&mut self, timing: Timing, policy: Policy, levers: Levers) {
        let before = self.quality;
        let sharpness = levers
            .sharpness
            .filter(|&now| now > 1.05 * policy.least_sharp && !self.coarser_is_useless);
        let coarser = sharpness.map(|now| Quality {
            sharpest: (now * 0.7).max(policy.least_sharp),
            ..before
        });
        let can_share = levers.cohorts
            && policy.cohorts
            && before.cohorts < MOST_COHORTS
            && !self.cohorts_are_useless;
        let fewer = can_share.then_some(Quality {
            cohorts: 2 * before.cohorts,
            ..before
        });
        let particles_cost_most = timing.pass(Pass::Compute) > 0.5 * timing.total;
        let next = if particles_cost_most {
            fewer.or(coarser)
        } else {
            coarser.or(fewer)
        };
        if let Some(next) = next {
            self.concessions.push(Concession {
                before,
                cost_before: timing.total,
                cost_after: None,
            });
            self.choose(next);
        }
        self.calm = 0;
    }

    /// The step is taken back only if its measured saving is no longer needed, with a margin, so it
    /// cannot oscillate.
    fn step_up(&mut self, cost: f32, budget: f32) {
        let Some(latest) = self.concessions.last() else {
            return;
        };
        let expected = cost * latest.cost_before / latest.cost_after.unwrap_or(cost);
        self.calm = if expected < 0.75 * budget {
            self.calm + 1
        } else {
            0
        };
        if self.calm > self.patience {
            let before = latest.before;
            self.concessions.pop();
            self.patience = (2 * self.patience + 2).min(MOST_PATIENCE);
            self.choose(before);
        }
    }
}

impl Quality {
    pub(crate) fn report(self, readings: &mut Readings) {
        readings.concessions = self.concessions();
        let summary = readings.concessions.as_deref().unwrap_or("full quality");
        readings.report("governor", Value::Text(summary.to_owned()));
    }

    /// What has been given up, if anything.
    pub fn concessions(self) -> Option<String> {
        let mut given_up = Vec::new();
        if self.sharpest.is_finite() {
            let ratio = text::number::fixed(self.sharpest.into(), 1);
            given_up.push(format!("pixel ratio {ratio}"));
        }
        if self.cohorts > 1 {
            given_up.push(format!("{} cohorts", self.cohorts));
        }
        (!given_up.is_empty()).then(|| given_up.join(", "))
    }
}
