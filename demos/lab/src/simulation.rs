//! A demo's scene, and when it must start again or measure again.

use std::sync::Arc;

use plan::{Device, Plan, Sample};

use crate::clock::NOMINAL_FRAME;
use crate::demo::Demo;
use crate::readings::Readings;
use crate::run_ahead::{head_start, plan_run};
use crate::scene::{Input, Scene, any_shown};
use crate::settings::Settings;
use crate::standard::{HEAD_START, SEED};
use crate::{pace, tally};

/// Seconds between fresh data for the instruments.
const SAMPLING_PERIOD: f64 = 0.1;
/// The frame after a change uploads what changed, so only the one after that is typical.
pub const FRAMES_TO_STEADY: u32 = 2;

pub struct Simulation {
    pub demo: Arc<Demo>,
    pub scene: Box<dyn Scene>,
    pub readings: Readings,
    /// The settings of the last frame, or `None` before a scene's first.
    pub planned: Option<Settings>,
    /// Changes with the settings, so that samples from before can be ignored.
    epoch: u32,
    since_sampling: f64,
}

impl Simulation {
    pub fn new(demo: Arc<Demo>, device: &Device) -> Self {
        Self {
            scene: (demo.scene)(),
            demo,
            readings: Readings::about(device),
            planned: None,
            epoch: 1,
            since_sampling: 0.0,
        }
    }

    /// A scene that keeps a checkpoint carries on from it, and any other starts again.
    pub fn move_to(&mut self, device: &Device) {
        self.readings = Readings::about(device);
        if self.planned.is_none() || !self.scene.resume() {
            self.planned = None;
        }
    }

    pub fn has_changed(&self, settings: &Settings) -> bool {
        self.planned.as_ref() != Some(settings)
    }

    /// Whether the next frame seeds a new field.
    fn is_starting(&self, settings: &Settings) -> bool {
        let Some(planned) = &self.planned else {
            return true;
        };
        let differs = |control| planned.number(control) != settings.number(control);
        differs(&SEED) || differs(&HEAD_START) || self.scene.restarts_for(planned, settings)
    }

    pub fn frames_to_settle(&self, settings: &Settings, instruments: &[&str]) -> u32 {
        let before = match &self.planned {
            Some(planned) if planned == settings => return 0,
            Some(planned) if !self.is_starting(settings) => planned.clone(),
            _ => settings.without_bugs(),
        };
        let for_controls = (settings.delay_from(&before) / NOMINAL_FRAME).round() as u32;
        let for_uploads = if any_shown(instruments, &["uploaded"]) {
            FRAMES_TO_STEADY
        } else {
            0
        };
        let for_scene = self.scene.lag(settings, instruments).figures;
        for_controls.max(for_uploads).max(for_scene)
    }

    /// Marks whatever was measured, rather than read off a plan, as belonging to the lab as it was.
    pub fn outdate(&mut self) {
        let readouts = self.demo.readouts.iter().map(|readout| readout.name);
        let diagrams = self
            .demo
            .diagrams
            .iter()
            .chain([&pace::PASSES])
            .map(|figure| figure.name);
        self.readings
            .outdate(readouts.chain(tally::TIMED).chain(diagrams));
    }

    pub fn sample_next_frame(&mut self) {
        self.since_sampling = SAMPLING_PERIOD;
    }

    /// Whether the last frame was one that refreshes the instruments.
    pub fn has_just_sampled(&self) -> bool {
        self.since_sampling == 0.0
    }

    /// Plans the frame that `input` describes, and `ahead` more before it.
    pub fn plan(&mut self, mut input: Input, ahead: u32) -> Vec<Plan> {
        let starting = self.is_starting(input.settings);
        if starting {
            self.scene = (self.demo.scene)();
            self.readings = Readings::about(input.device);
        }
        input.changed = self.has_changed(input.settings);
        if input.changed {
            self.epoch += 1;
            self.planned = Some(input.settings.clone());
            self.outdate();
        }
        self.since_sampling += input.elapsed;
        input.sampling =
            input.changed || input.elapsed == 0.0 || self.since_sampling >= SAMPLING_PERIOD;
        if input.sampling {
            self.since_sampling = 0.0;
        }

        let mut plans = Vec::new();
        if starting {
            plans = head_start(&self.demo, &mut *self.scene, input, &mut self.readings);
        }
        plans.extend(plan_run(&mut *self.scene, input, ahead, &mut self.readings));
        plans
    }

    /// Marks a plan's probes as belonging to the present settings.
    pub fn stamp_probes(&self, plan: &mut Plan) {
        for probe in plan.probes.iter_mut().chain(&mut plan.timer) {
            probe.epoch = self.epoch;
        }
    }

    pub fn is_current(&self, sample: &Sample) -> bool {
        sample.probe.epoch == self.epoch && self.planned.is_some()
    }
}
