//! Times some settings against one another on the reader's own device.

use plan::timing::Timing;

use super::timing::{Clock, Window};
use crate::diagram::{Bar, Diagram};
use crate::settings::Settings;

/// The contenders take turns, so that a device which warms up or slows down treats them all alike.
const ROUNDS: usize = 5;
const WARM_UP: usize = 2;
const FRAMES: usize = 10;

pub struct Comparison {
    /// Each one's label, and its settings as a link's query.
    contenders: Vec<(String, String)>,
    /// The reader's settings, which the contenders change.
    base: Option<Settings>,
    /// One mean for each turn that has been taken.
    turns: Vec<f32>,
    warm_up: usize,
    window: Window,
}

impl Comparison {
    pub fn new(contenders: Vec<(String, String)>) -> Self {
        Self {
            contenders,
            base: None,
            turns: Vec::new(),
            warm_up: WARM_UP,
            window: Window::default(),
        }
    }

    /// Starts again if the reader changes anything.
    pub fn settings(&mut self, own: &Settings) -> Settings {
        if self.base.is_none() {
            self.base = Some(own.clone());
        } else if self.base.as_ref() != Some(own) {
            *self = Self::new(std::mem::take(&mut self.contenders));
        }
        let mut settings = own.clone();
        // A count that the device cannot hold becomes the most that it can.
        let (_, query) = &self.contenders[self.turns.len() % self.contenders.len()];
        settings.set_query(query);
        settings
    }

    pub fn tag(&self) -> u32 {
        u32::MAX - 1 - self.turns.len() as u32
    }

    pub fn observe(&mut self, tag: u32, timing: Timing) {
        if tag != self.tag() {
            return;
        }
        match self.warm_up.checked_sub(1) {
            Some(left) => self.warm_up = left,
            None => self.window.0.push(timing),
        }
        if self.window.is_full(FRAMES) {
            self.turns
                .push(std::mem::take(&mut self.window).mean().total);
            self.warm_up = WARM_UP;
        }
    }

    pub fn is_finished(&self) -> bool {
        // Three rounds will do when each takes seconds.
        let rounds = if self.turns.iter().any(|&turn| turn > 80.0) {
            3
        } else {
            ROUNDS
        };
        self.turns.len() >= rounds * self.contenders.len()
            && self.turns.len().is_multiple_of(self.contenders.len())
    }

    pub fn diagram(&self, clock: Clock) -> Diagram {
        let mut bars = Vec::new();
        for (at, (label, _)) in self.contenders.iter().enumerate() {
            let turns = self.turns.iter().copied();
            let mut own: Vec<f32> = turns.skip(at).step_by(self.contenders.len()).collect();
            bars.push(Bar::new(label, median(&mut own), own.into_iter()));
        }
        let rounds = self.turns.len() / self.contenders.len();
        let note = if self.is_finished() {
            format!(
                "The median of {rounds} rounds. The line runs from the quickest to the slowest."
            )
        } else {
            format!("Round {}…", rounds + 1)
        };
        Diagram::Bars {
            bars,
            note: format!("{note} {}", clock.caveat().unwrap_or_default()),
        }
    }
}

/// NaN if there are none.
pub fn median(values: &mut [f32]) -> f32 {
    values.sort_by(f32::total_cmp);
    values.get(values.len() / 2).copied().unwrap_or(f32::NAN)
}
