//! One running demo, with no opinion on what executes its frames or shows its readings.

use std::cell::Cell;
use std::sync::Arc;

use glam::{UVec2, Vec2};
use plan::trace::{Trace, TraceRequest};
use plan::{Device, Frame, Sample, Tier};
use wgsl::Library;

use crate::clock::{self, FrameRate, NOMINAL_FRAME};
use crate::demo::Demo;
use crate::edit::{self, Edits, Revision, Status};
use crate::inspector::Inspector;
use crate::instrument::{DEVICE, device_diagram};
use crate::pace::{self, Levers, Pace, Policy, Quality};
use crate::readings::{Readings, Value};
use crate::run_ahead::affordable_frames;
use crate::scene::Input;
use crate::settings::Settings;
use crate::simulation::{FRAMES_TO_STEADY, Simulation};
use crate::standard::SEED;
use crate::tally;
use crate::uploads::Uploads;
use crate::view::{View, fixed_pixel_ratio};

/// The most frames that a lab runs ahead, with as many particles as its device can comfortably run.
const LONGEST_RUN_AHEAD: u32 = 300;

/// The time that one [`Frame`] covers.
#[derive(Clone, Copy)]
struct Interval {
    /// In seconds.
    elapsed: f64,
    /// How many more frames of that length go before the one that is shown.
    ahead: u32,
}

pub struct Lab {
    /// Change these freely between frames.
    pub settings: Settings,
    /// The readouts and diagrams to measure for.
    pub instruments: Vec<&'static str>,
    /// While there is one, a click chooses a particle instead of reaching the scene.
    pub inspector: Option<Inspector>,
    /// While there is one, frames are timed and the governor acts on it.
    /// Without, a run is repeatable.
    pub pace: Option<Pace>,
    simulation: Simulation,
    edits: Edits,
    /// A frame that is planned, and waits for its kernels to be vetted.
    held: Option<Frame>,
    device: Device,
    uploads: Uploads,
    frame_rate: FrameRate,
    click: Option<Vec2>,
}

impl Lab {
    /// `library` holds the shaders that the demo names.
    pub fn new(
        demo: Arc<Demo>,
        mut settings: Settings,
        library: Arc<Library>,
        device: Device,
    ) -> Self {
        demo.limit(&mut settings, &device);
        Self {
            settings,
            instruments: Vec::new(),
            inspector: None,
            pace: None,
            simulation: Simulation::new(demo, &device),
            edits: Edits::new(library, &device),
            held: None,
            device,
            uploads: Uploads::default(),
            frame_rate: FrameRate::default(),
            click: None,
        }
    }

    /// Prepares for an executor on another device, which holds nothing yet.
    /// Edits are dropped, since they may be what lost the last one.
    pub fn move_to(&mut self, device: Device) {
        self.simulation.demo.limit(&mut self.settings, &device);
        self.simulation.move_to(&device);
        self.edits = Edits::new(self.library().clone(), &device);
        self.device = device;
        self.held = None;
        self.uploads = Uploads::default();
        self.frame_rate = FrameRate::default();
        if let Some(pace) = &mut self.pace {
            *pace = Pace::default();
        }
        if let Some(inspector) = &mut self.inspector {
            inspector.following.choose_again();
        }
    }

    /// For when only the painter has changed, and the buffers are still there.
    pub fn set_tier(&mut self, tier: Tier) {
        if self.device.tier != tier {
            self.device.tier = tier;
            self.simulation
                .readings
                .show(DEVICE.name, device_diagram(&self.device));
        }
    }

    pub fn demo(&self) -> &Arc<Demo> {
        &self.simulation.demo
    }

    /// Its shaders, without the reader's edits.
    pub fn library(&self) -> &Arc<Library> {
        self.edits.unedited()
    }

    pub fn device(&self) -> &Device {
        &self.device
    }

    pub fn readings(&self) -> &Readings {
        &self.simulation.readings
    }

    /// Whether the scene has carried on from an earlier device, or is past its first frame on this
    /// one.
    pub fn has_begun(&self) -> bool {
        self.simulation.planned.is_some()
    }

    /// A click at this place on the canvas, for the next frame to act on.
    pub fn click(&mut self, at: Vec2) {
        self.click = at.is_finite().then_some(at);
    }

    /// Seeds the field afresh on the next frame.
    pub fn restart(&mut self) {
        self.simulation.planned = None;
    }

    pub fn reseed(&mut self) {
        let next = (self.settings.number(&SEED) + 1.0) % (SEED.range().max + 1.0);
        self.settings.set_nearest(&SEED, next);
    }

    /// A small kernel that a diagram wants run on the interpreter.
    /// Give the result to [`Self::traced`].
    pub fn take_trace_request(&mut self) -> Option<TraceRequest> {
        self.simulation.readings.trace_request.take()
    }

    pub fn traced(&mut self, trace: Trace) {
        let simulation = &mut self.simulation;
        simulation.scene.traced(trace, &mut simulation.readings);
    }

    /// Runs the reader's edits from the next frame on, or with `None` the book's own kernels.
    pub fn install(&mut self, revision: Option<Revision>) {
        if self.edits.status.revision != revision.as_ref().map(|revision| revision.number) {
            self.simulation.outdate();
        }
        self.edits.install(revision);
    }

    pub fn awaits_vetting(&self) -> bool {
        !self.edits.status.unvetted.is_empty()
    }

    pub fn edit_status(&self) -> &Status {
        &self.edits.status
    }

    /// Plans the next `elapsed` seconds; 0 redraws without moving anything.
    /// Every frame must be executed, in order.
    /// A frame has no plans while the lab [awaits vetting](Self::awaits_vetting).
    pub fn frame(&mut self, elapsed: f64, view: View) -> Frame {
        self.advance(Interval { elapsed, ahead: 0 }, view)
    }

    /// Plans that many frames of 1/60 s as one, so that nothing is seen to move.
    /// A crowded lab gets fewer.
    pub fn run_ahead(&mut self, frames: u32, view: View) -> Frame {
        let affordable =
            affordable_frames(LONGEST_RUN_AHEAD, self.demo(), &self.settings, &self.device);
        let frames = frames.clamp(1, affordable.max(FRAMES_TO_STEADY));
        self.sample_next_frame();
        self.advance(
            Interval {
                elapsed: NOMINAL_FRAME,
                ahead: frames - 1,
            },
            view,
        )
    }

    /// How many frames of 1/60 s must run before the picture and the instruments show what has
    /// changed.
    pub fn frames_to_settle(&self) -> u32 {
        self.simulation
            .frames_to_settle(&self.settings, &self.instruments)
    }

    /// The seconds that should pass between frames, if the reader has asked to save power.
    pub fn least_interval(&self) -> f64 {
        Policy::of(&self.settings).map_or(0.0, |policy| policy.least_interval())
    }

    /// Makes the next frame refresh every instrument, as a single step should.
    pub fn sample_next_frame(&mut self) {
        self.simulation.sample_next_frame();
    }

    fn advance(&mut self, interval: Interval, view: View) -> Frame {
        let inspectors_click = self.click.take_if(|_| self.inspector.is_some());
        let mut frame = match self.held.take() {
            Some(held) => held,
            None => self.plan(interval, view.finite()),
        };
        let elapsed = clock::frame_time(interval.elapsed);
        if !self.edits.apply(&mut frame, elapsed) {
            self.click = self.click.or(inspectors_click);
            let empty = Frame {
                plans: Vec::new(),
                ..frame.clone()
            };
            self.held = Some(frame);
            return empty;
        }
        for plan in &mut frame.plans {
            self.uploads.drop_repeats(plan);
            self.simulation.stamp_probes(plan);
        }
        // A first frame may not step, but the end of its head start did.
        for plan in &frame.plans[frame.plans.len().saturating_sub(2)..] {
            tally::report(plan, &mut self.simulation.readings);
        }
        // The readout is about the demo, so the inspector's own work comes after it.
        if let Some(inspector) = &mut self.inspector {
            if let Some(at) = inspectors_click {
                inspector
                    .following
                    .choose_nearest(at * frame.pixels.as_vec2() / view.size);
            }
            let moving = interval.elapsed > 0.0;
            let sampling = self.simulation.has_just_sampled();
            inspector.plan(&mut frame, &self.uploads, moving, sampling);
        }
        frame
    }

    /// Plans a frame as the governor or a comparison wants it, and asks for its time.
    fn plan(&mut self, interval: Interval, view: View) -> Frame {
        let is_live = interval.elapsed > 0.0 && interval.ahead == 0;
        let is_steady = is_live && self.has_begun();
        let mut settings = self.settings.clone();
        let mut quality = Quality::default();
        if let Some(pace) = &mut self.pace {
            quality = pace.choose(&mut settings, is_live);
            if self.simulation.has_changed(&settings) {
                pace.forget();
            }
        }

        let view = View {
            pixel_ratio: view.pixel_ratio.min(quality.sharpest),
            ..view
        };
        let pixels = self.pixels_with(&settings, view);
        let levers = Cell::new(Levers::default());
        let input = Input {
            measured: self.pace.as_ref().and_then(|pace| pace.latest),
            quality,
            elapsed: clock::frame_time(interval.elapsed),
            pointer: view.pointer,
            pressed: view.pressed,
            click: self.click.take(),
            seen: true,
            instruments: &self.instruments,
            ..Input::unseen(
                &settings,
                &self.device,
                &self.edits,
                &levers,
                view.size,
                pixels,
            )
        };
        let plans = self.simulation.plan(input, interval.ahead);
        for plan in &plans {
            self.edits.watch(plan);
        }
        let mut frame = Frame {
            pixels,
            plans,
            library: self.library().clone(),
        };

        if let Some(pace) = &mut self.pace {
            pace.review(&settings, levers.get(), view.size, pixels);
            if is_steady {
                pace.time(&mut frame, interval.elapsed);
            }
            quality.report(&mut self.simulation.readings);
        }
        frame
    }

    /// Moves the scene's clocks on by any time at once, and runs nothing.
    /// It shows what a long run does to them.
    pub fn wind_on(&mut self, seconds: f64, view: View) {
        let levers = Cell::default();
        let pixels = self.pixels(view);
        let input = Input {
            elapsed: seconds,
            ..Input::unseen(
                &self.settings,
                &self.device,
                &self.edits,
                &levers,
                view.size,
                pixels,
            )
        };
        let simulation = &mut self.simulation;
        simulation.scene.plan(&input, &mut simulation.readings);
    }

    /// Takes what a probe read.
    pub fn observe(&mut self, sample: &Sample) {
        if sample.probe.name == edit::PROBE {
            self.edits.observe(sample);
            return;
        }
        // The inspector's probes have no epoch, so those of one that has just closed go no further
        // either.
        if let Some(inspector) = &mut self.inspector {
            inspector.observe(sample);
        }
        if !self.simulation.is_current(sample) {
            return;
        }
        let readings = &mut self.simulation.readings;
        match &mut self.pace {
            Some(pace) if sample.probe.name == pace::PROBE => {
                pace.observe(sample, self.device.tier, readings)
            }
            _ => self.simulation.scene.observe(sample, readings),
        }
    }

    /// Takes the time in seconds, and how many frames the device has finished in all.
    pub fn count_frames(&mut self, now: f64, finished: u32) {
        if let Some(rate) = self.frame_rate.update(now, finished) {
            self.simulation
                .readings
                .report("fps", Value::measure(rate, 0, ""));
        } else if self.frame_rate.has_stalled(now) {
            self.simulation.readings.withdraw("fps");
        }
    }

    /// For when it is not running. That keeps a pause out of the frame rate.
    pub fn rest(&mut self) {
        self.drop_outdated();
        self.frame_rate = FrameRate::default();
    }

    /// Takes figures from before a change off the readout, when no frame will soon replace them.
    pub fn drop_outdated(&mut self) {
        self.simulation.readings.drop_outdated();
        self.edits.review_usage();
    }

    /// The size of the picture that it would draw in this view.
    pub fn pixels(&self, view: View) -> UVec2 {
        self.pixels_with(&self.settings, view)
    }

    fn pixels_with(&self, settings: &Settings, view: View) -> UVec2 {
        let wanted = fixed_pixel_ratio(settings).unwrap_or(view.pixel_ratio);
        let sharpest = self.simulation.scene.sharpest(settings);
        view.pixels(wanted.min(sharpest), &self.device)
    }
}
