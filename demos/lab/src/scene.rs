//! What a demo implements, and what it is told each frame.

use std::cell::Cell;

use glam::{UVec2, Vec2};
use plan::trace::Trace;
use plan::{Device, Plan, Sample};
use wgsl::Shader;

use crate::edit::Edits;
use crate::pace::{Levers, Measured, Quality};
use crate::readings::Readings;
use crate::settings::Settings;

/// The running state of a demo.
pub trait Scene {
    /// The work for `input.elapsed` seconds. Most scenes give one plan.
    fn plan(&mut self, input: &Input, readings: &mut Readings) -> Vec<Plan>;

    /// Takes the bytes that one of this scene's probes asked for, some frames later.
    fn observe(&mut self, sample: &Sample, readings: &mut Readings);

    /// Takes the result of the trace that this scene left a request for.
    fn traced(&mut self, _trace: Trace, _readings: &mut Readings) {}

    /// Called when the device and all its buffers have gone.
    /// Returns whether the scene can carry on regardless.
    fn resume(&mut self) -> bool {
        false
    }

    /// How far its figures and its picture run behind a change.
    fn lag(&self, _settings: &Settings, _instruments: &[&str]) -> Lag {
        Lag::default()
    }

    /// Whether a change needs a new field, because the old one would hide its effect.
    fn restarts_for(&self, _before: &Settings, _after: &Settings) -> bool {
        false
    }

    /// The most device pixels to use for a CSS pixel.
    fn sharpest(&self, _settings: &Settings) -> f32 {
        f32::INFINITY
    }
}

/// In frames of 1/60 s.
#[derive(Clone, Copy, Debug, Default)]
pub struct Lag {
    /// How many must run before the instruments on show can be read.
    pub figures: u32,
    /// How many earlier ones leave a mark on a picture, as trails do.
    /// The rest of a run need not be drawn.
    pub picture: u32,
}

pub fn any_shown(instruments: &[&str], names: &[&str]) -> bool {
    names.iter().any(|name| instruments.contains(name))
}

#[derive(Clone, Copy)]
pub struct Input<'a> {
    pub settings: &'a Settings,
    pub device: &'a Device,
    pub edits: &'a Edits,
    /// How long recent frames took, if they are being timed.
    pub measured: Option<Measured>,
    /// What the governor has chosen. The methods below read it, and note the question in `levers`.
    pub quality: Quality,
    pub levers: &'a Cell<Levers>,
    /// Wall-clock seconds, already capped. 0 redraws a paused lab.
    pub elapsed: f64,
    /// The canvas in CSS pixels, and in the pixels that it is drawn with.
    pub size: Vec2,
    pub pixels: UVec2,
    /// In CSS pixels.
    pub pointer: Option<Vec2>,
    pub pressed: bool,
    pub click: Option<Vec2>,
    /// Whether the settings differ from the last frame's.
    pub changed: bool,
    /// False when a frame is stepped and not drawn: in a head start, and for most of a run ahead.
    pub seen: bool,
    /// True in a run ahead, for every frame but the one that the lab stops on.
    pub passing: bool,
    /// The readouts and diagrams on show. Nothing is measured for the others.
    pub instruments: &'a [&'static str],
    /// True a few times a second, when the instruments are due for fresh data.
    pub sampling: bool,
}

impl<'a> Input<'a> {
    /// A frame that is not drawn, and in which nothing happens.
    pub(crate) fn unseen(
        settings: &'a Settings,
        device: &'a Device,
        edits: &'a Edits,
        levers: &'a Cell<Levers>,
        size: Vec2,
        pixels: UVec2,
    ) -> Self {
        Self {
            settings,
            device,
            edits,
            levers,
            size,
            pixels,
            measured: None,
            quality: Quality::default(),
            elapsed: 0.0,
            pointer: None,
            pressed: false,
            click: None,
            changed: false,
            seen: false,
            passing: false,
            instruments: &[],
            sampling: false,
        }
    }

    /// Ask only where either way gives the same picture. Asking lets the governor try both.
    pub fn prefers_raster(&self) -> bool {
        // Edits reach only kernels, so a change of way could drop one unasked.
        if self.edits.are_running() {
            return false;
        }
        self.levers.update(|levers| Levers {
            drawing: true,
            ..levers
        });
        self.quality.raster
    }

    /// For `drawing=auto`, given a step kernel and its twin that also splats.
    /// `dense` is whether splatting would pay. If the reader has rewritten only one, that one runs.
    pub fn should_splat(&self, dense: bool, step: &Shader, twin: &Shader) -> bool {
        match (
            self.edits.has_rewritten(step),
            self.edits.has_rewritten(twin),
        ) {
            (true, false) => false,
            (false, true) => true,
            _ => dense && !self.prefers_raster(),
        }
    }

    /// Whether a lab that splats should run that twin on this frame.
    /// An unseen one needs only the step,
    /// unless the reader may have changed the twin's physics.
    pub fn runs_splat_kernel(&self) -> bool {
        self.seen || self.edits.are_running()
    }

    /// Asking lets the governor use cohorts.
    pub fn governed_cohorts(&self) -> u32 {
        self.levers.update(|levers| Levers {
            cohorts: true,
            ..levers
        });
        self.quality.cohorts
    }

    pub fn shows(&self, instruments: &[&str]) -> bool {
        any_shown(self.instruments, instruments)
    }

    pub fn samples(&self, instruments: &[&str]) -> bool {
        self.sampling && self.shows(instruments)
    }
}
