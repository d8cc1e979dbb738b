//! One running demo, with no opinion on what executes its frames or shows its readings.

use std::cell::Cell;

use glam::{UVec2, Vec2};

use crate::clock::{self, FrameRate, LONGEST_FRAME, NOMINAL_FRAME};
use crate::demo::{COUNT, HEAD_START, PIXEL_RATIO, SEED};
use crate::device::{Device, Tier};
use crate::edit::{self, Edits, Revision, Status};
use crate::inspector::Inspector;
use crate::pace::{self, Levers, Pace, Policy, QUALITY, Quality};
use crate::picture::STAMP_BYTES_A_PIXEL;
use crate::plan::{Frame, Plan, Sample, Upload, Usage};
use crate::readings::{Readings, Value};
use crate::rehearsal::{Trace, TraceRequest};
use crate::scene::{Input, Scene, any_shown};
use crate::settings::Settings;
use crate::{number, tally};

/// Seconds between fresh data for the instruments.
const SAMPLING_PERIOD: f64 = 0.1;
/// The most frames that a lab runs ahead, with as many particles as its device can comfortably run.
const LONGEST_RUN_AHEAD: u32 = 300;
/// The frame after a change uploads what changed, so only the one after that is typical.
const FRAMES_TO_STEADY: u32 = 2;

/// The time that one [`Frame`] covers.
#[derive(Clone, Copy)]
struct Interval {
    /// In seconds.
    elapsed: f64,
    /// How many more frames of that length go before the one that is shown.
    ahead: u32,
}

/// Where a lab is shown.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    /// In CSS pixels.
    pub size: Vec2,
    pub pixel_ratio: f32,
    pub pointer: Option<Vec2>,
}

impl View {
    pub fn new(width: f32, height: f32) -> Self {
        Self {
            size: Vec2::new(width, height),
            pixel_ratio: 1.0,
            pointer: None,
        }
    }

    /// Moves the pointer as an arrow key does, starting from the middle.
    pub fn nudge_pointer(&mut self, direction: Vec2) {
        let moved =
            self.pointer.unwrap_or(self.size / 2.0) + direction * self.size.min_element() / 20.0;
        self.pointer = Some(moved.clamp(Vec2::ZERO, self.size));
    }

    /// One NaN in a uniform would poison every particle for good.
    fn finite(self) -> Self {
        let positive = |value: f32, least: f32| {
            if value.is_finite() {
                value.max(least)
            } else {
                1.0
            }
        };
        Self {
            size: self.size.map(|side| positive(side, 1.0)),
            pixel_ratio: positive(self.pixel_ratio, 0.01),
            pointer: self.pointer.filter(|pointer| pointer.is_finite()),
        }
    }
}

pub struct Lab {
    /// Change these freely between frames.
    pub settings: Settings,
    /// While there is one, a click chooses a particle instead of reaching the scene.
    pub inspector: Option<Inspector>,
    /// While there is one, frames are timed and the governor acts on it. Without, a run is repeatable.
    pub pace: Option<Pace>,
    edits: Edits,
    /// A frame that is planned, and waits for its kernels to be vetted.
    held: Option<Frame>,
    device: Device,
    /// The readouts and diagrams to measure for.
    pub instruments: Vec<&'static str>,
    scene: Box<dyn Scene>,
    readings: Readings,
    /// The settings of the last frame, or `None` before a scene's first.
    planned: Option<Settings>,
    epoch: u32,
    since_sampling: f64,
    /// The bytes that each pane's uniforms and tables hold.
    uniforms: Vec<(u32, Upload)>,
    frame_rate: FrameRate,
    click: Option<Vec2>,
}

impl Lab {
    pub fn new(mut settings: Settings, device: Device, instruments: Vec<&'static str>) -> Self {
        let demo = settings.demo();
        settings.limit_to(&device);
        Self {
            settings,
            inspector: None,
            pace: None,
            edits: Edits::default(),
            held: None,
            readings: Readings::about(&device),
            device,
            instruments,
            scene: (demo.scene)(),
            planned: None,
            epoch: 1,
            since_sampling: 0.0,
            uniforms: Vec::new(),
            frame_rate: FrameRate::default(),
            click: None,
        }
    }

    /// Prepares for an executor on another device, which holds nothing yet. A scene that keeps a checkpoint
    /// carries on from it, and any other starts again. Edits are dropped, since they may have lost the device.
    pub fn move_to(&mut self, device: Device) {
        let mut moved = Self::new(
            self.settings.clone(),
            device,
            std::mem::take(&mut self.instruments),
        );
        if self.planned.is_some() && self.scene.resume() {
            std::mem::swap(&mut moved.scene, &mut self.scene);
            moved.planned = self.planned.take();
        }
        moved.edits.status.software = moved.device.software;
        moved.pace = self.pace.as_ref().map(|_| Pace::default());
        moved.inspector = self.inspector.take();
        moved
            .inspector
            .iter_mut()
            .for_each(|inspector| inspector.following.choose_again());
        *self = moved;
    }

    /// For when only the painter has changed, and the buffers are still there.
    pub fn set_tier(&mut self, tier: Tier) {
        if std::mem::replace(&mut self.device.tier, tier) != tier {
            self.readings
                .show(Device::FIGURE.name, self.device.diagram());
        }
    }

    /// Whether the scene has carried on from an earlier device, or is past its first frame on this one.
    pub fn has_begun(&self) -> bool {
        self.planned.is_some()
    }

    /// A click at this place on the canvas, for the next frame to act on.
    pub fn click(&mut self, at: Vec2) {
        self.click = Some(at).filter(|at| at.is_finite());
    }

    /// A small kernel that a diagram wants run on the interpreter. Give the result to [`Self::traced`].
    pub fn take_trace_request(&mut self) -> Option<TraceRequest> {
        self.readings.trace_request.take()
    }

    pub fn traced(&mut self, trace: Trace) {
        self.scene.traced(trace, &mut self.readings);
    }

    pub fn device(&self) -> &Device {
        &self.device
    }

    pub fn readings(&self) -> &Readings {
        &self.readings
    }

    /// Seeds the field afresh on the next frame.
    pub fn restart(&mut self) {
        self.planned = None;
    }

    pub fn reseed(&mut self) {
        let next = (self.settings.number(&SEED) + 1.0) % (SEED.range().max + 1.0);
        self.settings.set_nearest(&SEED, next);
    }

    /// Runs the reader's edits from the next frame on, or with `None` the book's own kernels.
    pub fn install(&mut self, revision: Option<Revision>) {
        if self.edits.status.revision != revision.as_ref().map(|revision| revision.number) {
            self.outdate();
        }
        self.edits.install(revision);
    }

    /// Says which file an open editor shows, so that the lab runs it if it can. Returns whether that is news.
    pub fn set_open_file(&mut self, path: Option<String>) -> bool {
        let is_news = self.edits.open != path;
        self.edits.open = path;
        is_news
    }

    pub fn awaits_vetting(&self) -> bool {
        !self.edits.status.unvetted.is_empty()
    }

    pub fn edit_status(&self) -> &Status {
        &self.edits.status
    }

    /// Plans the next `elapsed` seconds; 0 redraws without moving anything. Every frame must be executed, in order.
    /// A frame has no plans while the lab [awaits vetting](Self::awaits_vetting).
    pub fn frame(&mut self, elapsed: f64, view: View) -> Frame {
        self.advance(Interval { elapsed, ahead: 0 }, view)
    }

    /// Plans that many frames of 1/60 s as one, so that nothing is seen to move. A crowded lab gets fewer.
    pub fn run_ahead(&mut self, frames: u32, view: View) -> Frame {
        let affordable = affordable_frames(LONGEST_RUN_AHEAD, &self.settings, &self.device);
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

    /// How many frames of 1/60 s must run before the picture and the instruments show what has changed.
    pub fn frames_to_settle(&self) -> u32 {
        let before = match &self.planned {
            Some(planned) if *planned == self.settings => return 0,
            Some(planned) if !self.is_starting() => planned.clone(),
            _ => self.settings.without_bugs(),
        };
        let for_controls = (self.settings.delay_from(&before) / NOMINAL_FRAME).round() as u32;
        let for_uploads = if any_shown(&self.instruments, &["uploaded"]) {
            FRAMES_TO_STEADY
        } else {
            0
        };
        for_controls
            .max(for_uploads)
            .max(self.scene.lag(&self.settings, &self.instruments).figures)
    }

    /// Whether the next frame seeds a new field.
    fn is_starting(&self) -> bool {
        self.planned.as_ref().is_none_or(|planned| {
            [SEED, HEAD_START]
                .iter()
                .any(|control| planned.number(control) != self.settings.number(control))
                || self.scene.restarts_for(planned, &self.settings)
        })
    }

    /// Marks whatever was measured, rather than read off a plan, as belonging to the lab as it was.
    fn outdate(&mut self) {
        let demo = self.settings.demo();
        let readouts = demo
            .readouts
            .iter()
            .map(|readout| readout.name)
            .chain(tally::TIMED);
        let diagrams = demo
            .diagrams
            .iter()
            .chain([&pace::PASSES])
            .map(|figure| figure.name);
        self.readings.outdate(readouts.chain(diagrams));
    }

    fn advance(&mut self, interval: Interval, view: View) -> Frame {
        let click = self.click.take_if(|_| self.inspector.is_some());
        let mut frame = self
            .held
            .take()
            .unwrap_or_else(|| self.paced(interval, view.finite()));
        let (moving, sharpness) = (interval.elapsed > 0.0, frame.pixels.as_vec2() / view.size);
        if !self
            .edits
            .apply(&mut frame, clock::frame_time(interval.elapsed))
        {
            self.click = self.click.or(click);
            return Frame {
                pixels: self.held.insert(frame).pixels,
                plans: Vec::new(),
            };
        }
        for plan in &mut frame.plans {
            self.drop_repeated_uploads(plan);
            plan.probes
                .iter_mut()
                .for_each(|probe| probe.epoch = self.epoch);
        }
        // A first frame may not step, but the end of its head start did.
        let latest = &frame.plans[frame.plans.len().saturating_sub(2)..];
        latest
            .iter()
            .for_each(|plan| tally::report(plan, &mut self.readings));
        // The readout is about the demo, so the inspector's own work comes after it.
        if let Some(inspector) = &mut self.inspector {
            click
                .into_iter()
                .for_each(|at| inspector.following.choose_nearest(at * sharpness));
            if moving {
                inspector.paging.remember(&self.uniforms);
            }
            frame
                .plans
                .iter_mut()
                .for_each(|plan| inspector.plan(plan, moving, self.since_sampling == 0.0));
        }
        frame
    }

    /// Plans a frame as the governor or a comparison wants it, and asks for its time.
    fn paced(&mut self, interval: Interval, view: View) -> Frame {
        let levers = Cell::default();
        let is_live = interval.elapsed > 0.0 && interval.ahead == 0;
        let Some(mut pace) = self.pace.take() else {
            return self.plan(interval, view, Quality::default(), None, &levers);
        };
        let own = self.settings.clone();
        let (quality, tag) = match &mut pace.comparison {
            Some(comparison) => {
                self.settings = comparison.settings(&own);
                (Quality::default(), comparison.tag())
            }
            // The picture that the reader stops to look at need not be hurried.
            None if !is_live => (
                Quality {
                    cohorts: 1,
                    ..pace.governor.quality()
                },
                0,
            ),
            None => pace.governor.next_frame(pace.clock),
        };
        if self.planned.as_ref() != Some(&self.settings) {
            pace.forget();
        }
        let steady = self.planned.is_some() && is_live;
        let mut frame = self.plan(interval, view, quality, pace.latest, &levers);
        self.settings = own;
        if pace.comparison.is_none() {
            let sharpness = (self.settings.chosen(&PIXEL_RATIO) == "auto")
                .then(|| frame.pixels.x as f32 / view.size.x);
            let (count, area) = (self.settings.whole(&COUNT), view.size.element_product());
            pace.governor.review(
                Policy::of(&self.settings),
                Levers {
                    sharpness,
                    count,
                    area,
                    ..levers.get()
                },
            );
        }
        // On a fast screen, a demo with fixed steps has frames that only draw.
        let steps = frame
            .plans
            .iter()
            .flat_map(Plan::dispatches)
            .any(|dispatch| dispatch.stepping.is_some());
        if let Some(plan) = frame.plans.last_mut().filter(|_| steady && steps) {
            pace.interval = 1000.0 * interval.elapsed as f32;
            plan.probe(pace::PROBE, tag, []);
        }
        self.readings.concessions = quality.concessions();
        self.readings.report(
            "governor",
            Value::Text(
                self.readings
                    .concessions
                    .clone()
                    .unwrap_or("full quality".to_owned()),
            ),
        );
        self.pace = Some(pace);
        frame
    }

    /// The seconds that should pass between frames, if the reader has asked to save power.
    pub fn least_interval(&self) -> f64 {
        let saving =
            Policy::of(&self.settings).filter(|_| self.settings.chosen(&QUALITY) == "battery");
        saving.map_or(0.0, |policy| policy.interval)
    }

    fn plan(
        &mut self,
        interval: Interval,
        view: View,
        quality: Quality,
        measured: Option<pace::Measured>,
        levers: &Cell<Levers>,
    ) -> Frame {
        let view = View {
            pixel_ratio: view.pixel_ratio.min(quality.sharpest),
            ..view
        };
        let elapsed = clock::frame_time(interval.elapsed);
        let changed = self.planned.as_ref() != Some(&self.settings);
        let starting = self.is_starting();
        if starting {
            self.scene = (self.settings.demo().scene)();
            self.readings = Readings::about(&self.device);
        }
        if changed {
            self.epoch += 1;
            self.planned = Some(self.settings.clone());
            self.outdate();
        }
        self.since_sampling += elapsed;
        let sampling = changed || elapsed == 0.0 || self.since_sampling >= SAMPLING_PERIOD;
        if sampling {
            self.since_sampling = 0.0;
        }

        let unseen = Input::unseen(
            &self.settings,
            &self.device,
            &self.edits,
            levers,
            view.size,
            self.pixels(view),
        );
        let input = Input {
            measured,
            quality,
            elapsed,
            pointer: view.pointer,
            click: self.click.take(),
            changed,
            seen: true,
            instruments: &self.instruments,
            sampling,
            ..unseen
        };
        let pixels = input.pixels;
        let mut plans = if starting {
            head_start(&mut *self.scene, input, &mut self.readings)
        } else {
            Vec::new()
        };
        plans.extend(plan_run(
            &mut *self.scene,
            input,
            interval.ahead,
            &mut self.readings,
        ));
        plans.iter().for_each(|plan| self.edits.watch(plan));
        Frame { pixels, plans }
    }

    /// Moves the scene's clocks on by any time at once, and runs nothing. It shows what a long run does to them.
    pub fn wind_on(&mut self, seconds: f64, view: View) {
        let (levers, pixels) = (Cell::default(), self.pixels(view));
        let Self {
            settings,
            device,
            edits,
            scene,
            readings,
            ..
        } = self;
        scene.plan(
            &Input {
                elapsed: seconds,
                ..Input::unseen(settings, device, edits, &levers, view.size, pixels)
            },
            readings,
        );
    }

    /// Makes the next frame refresh every instrument, as a single step should.
    pub fn sample_next_frame(&mut self) {
        self.since_sampling = SAMPLING_PERIOD;
    }

    /// Takes what a probe read.
    pub fn observe(&mut self, sample: &Sample) {
        if sample.probe.name == edit::PROBE {
            return self.edits.observe(sample);
        }
        // The inspector's probes have no epoch, so those of one that has just closed go no further either.
        self.inspector
            .iter_mut()
            .for_each(|inspector| inspector.observe(sample));
        if sample.probe.epoch == self.epoch && self.planned.is_some() {
            match &mut self.pace {
                Some(pace) if sample.probe.name == pace::PROBE => {
                    pace.observe(sample, self.device.tier, &mut self.readings)
                }
                _ => self.scene.observe(sample, &mut self.readings),
            }
        }
    }

    /// Takes the time in seconds, and how many frames the device has finished in all.
    pub fn count_frames(&mut self, now: f64, finished: u32) {
        if let Some(rate) = self.frame_rate.update(now, finished) {
            self.readings.report("fps", Value::measure(rate, 0, ""));
        }
    }

    /// For when it is not running. That keeps a pause out of the frame rate, and figures from before a change off the readings.
    pub fn rest(&mut self) {
        self.readings.drop_outdated();
        self.edits.review_usage();
        self.frame_rate = FrameRate::default();
    }

    /// As sharp as the view asks, within what the scene wants and the device can hold.
    pub fn pixels(&self, view: View) -> UVec2 {
        let side = self.device.largest_texture_side as f32;
        let most_pixels = (self.device.largest_binding / STAMP_BYTES_A_PIXEL) as f32;
        let ratio = number::parse(self.settings.chosen(&PIXEL_RATIO), false)
            .map_or(view.pixel_ratio, |fixed| fixed as f32)
            .min(self.scene.sharpest(&self.settings))
            .min(self.device.sharpest(view.size))
            .min(side / view.size.max_element())
            // The margin covers rounding each side up.
            .min((0.99 * most_pixels / view.size.element_product()).sqrt());
        (view.size * ratio)
            .round()
            .clamp(Vec2::ONE, Vec2::splat(side))
            .as_uvec2()
    }

    fn drop_repeated_uploads(&mut self, plan: &mut Plan) {
        let (pane, buffers) = (plan.pane, &plan.buffers);
        let is_read_only = |upload: &Upload| {
            buffers
                .iter()
                .any(|buffer| buffer.id == upload.buffer && buffer.usage != Usage::Storage)
        };
        let held: Vec<(u32, Upload)> = self
            .uniforms
            .extract_if(.., |(own, _)| *own == pane)
            .collect();
        self.uniforms.extend(
            plan.uploads
                .iter()
                .filter(|upload| is_read_only(upload))
                .map(|upload| (pane, upload.clone())),
        );
        plan.uploads
            .retain(|upload| !held.iter().any(|(_, old)| old == upload));
    }
}

/// How many frames cost as much as `worth` would at the device's comfortable count.
fn affordable_frames(worth: u32, settings: &Settings, device: &Device) -> u32 {
    let cost_a_frame = u64::from(settings.whole(&COUNT)) * u64::from(settings.demo().weight);
    (u64::from(worth) * u64::from(device.comfortable_count.min(8_000_000)) / cost_a_frame) as u32
}

/// Runs a new scene unseen for a while, so that its first picture already has structure.
fn head_start(scene: &mut dyn Scene, input: Input, readings: &mut Readings) -> Vec<Plan> {
    // A light demo spends most of a frame on drawing, which a head start skips. A heavy one does not.
    let worth = if input.settings.demo().weight > 10 {
        50
    } else {
        200
    };
    let wanted = (input.settings.number(&HEAD_START) / LONGEST_FRAME).round() as u32;
    let frames = wanted.min(affordable_frames(worth, input.settings, input.device));
    // These frames are longer than the reader's, so a bug's damage would not be what their screen gives.
    let settings = &input.settings.without_bugs();
    let unseen = Input {
        settings,
        elapsed: LONGEST_FRAME,
        seen: false,
        instruments: &[],
        pointer: None,
        click: None,
        ..input
    };
    (0..frames)
        .flat_map(|_| scene.plan(&unseen, readings))
        .collect()
}

/// Plans a frame, and before it `ahead` more, of which only those that mark the last picture are drawn.
fn plan_run(
    scene: &mut dyn Scene,
    mut input: Input,
    ahead: u32,
    readings: &mut Readings,
) -> Vec<Plan> {
    // The first frame to be drawn uploads more than a steady one, so it must not be the last.
    let drawn = scene.lag(input.settings, input.instruments).picture.max(1);
    let mut plans = Vec::new();
    for remaining in (1..=ahead).rev() {
        let early = Input {
            seen: remaining <= drawn,
            passing: true,
            sampling: false,
            click: None,
            ..input
        };
        plans.extend(scene.plan(&early, readings));
        input.changed = false;
    }
    plans.extend(scene.plan(&input, readings));
    plans
}
