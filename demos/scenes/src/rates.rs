//! Four copies of one flow field, each run as a screen of a different refresh rate would run it.

use glam::UVec2;
use lab::control::Control;
use lab::demo::Demo;
use lab::diagram::{Axis, Chart, Diagram, Series, Trace};
use lab::drawing::PALETTE;
use lab::instrument::{Figure, Readout};
use lab::readings::{Readings, Value};
use lab::scene::{Input, Lag, Scene, any_shown};
use lab::settings::Settings;
use lab::standard::{self, HEAD_START, SEED};
use plan::{BufferId, Device, Op, PARTICLES, Particle, Plan, Sample};
use text::Name;

use crate::flow::controls::*;
use crate::flow::field::{self, Field};

const RATES: [u32; 4] = [30, 60, 144, 360];
const LABELS: [&str; 4] = ["30 Hz", "60 Hz", "144 Hz", "360 Hz"];
const PULSE: Control = Control::switch("pulse", "Switch the light on and off").showing_after(1.0);

const READOUTS: &[Readout] = &[
    Readout::new("speed-gap", "as fast at 30 Hz as at 360"),
    Readout::new("brightness-gap", "as bright at 360 Hz as at 30"),
    Readout::new("trail-gap", "as long a trail at 30 Hz as at 360"),
    Readout::new("residue", "of the light left at 360 Hz"),
];

const DIAGRAMS: &[Figure] = &[
    Figure {
        name: "speeds",
        label: "Mean speed in each pane",
        height: 190,
    },
    Figure {
        name: "decay",
        label: "Light left in each pane's texture",
        height: 190,
    },
];

pub fn demo() -> Demo {
    Demo {
        name: Name::new("rates"),
        summary: "One flow field at 30, 60, 144 and 360 Hz, side by side".to_owned(),
        controls: vec![
            standard::count(100_000.0, 4_000.0),
            SPEED,
            GRAVITY,
            SPREAD,
            FADE,
            SIZE.starting_at(2.0),
            PALETTE,
            PULSE,
            SEED,
            HEAD_START,
            DAMPING_PER_FRAME,
            FADE_PER_FRAME,
            FIXED_DEPOSIT,
            EIGHT_BIT,
        ],
        presets: crate::flow::PRESETS,
        readouts: READOUTS,
        diagrams: DIAGRAMS,
        panes: &LABELS,
        capacity: Device::particles_a_binding,
        weight: 5,
        opens: Name::new("flow/step.wgsl"),
        scene: Box::new(|| Box::<Rates>::default()),
    }
}

const ROW_LIGHT: BufferId = BufferId::named("row_light");
/// Pixels between the panes.
const GUTTER: u32 = 2;
/// A pulse is one second of light, then this many of darkness: whole frames at every rate.
const DARK_SECONDS: f64 = 1.5;
/// How much of the past the speed chart shows.
const CHART_SECONDS: f64 = 10.0;
const SPEED_PROBE: &str = "speed";
const LIGHT_PROBE: &str = "light";
/// The instruments that need each of those.
const OF_SPEED: &[&str] = &["speed-gap", "speeds"];
const OF_LIGHT: &[&str] = &["brightness-gap", "trail-gap", "residue", "decay"];
/// In frames of 1/60 s: enough for every pane to be sampled.
const SAMPLING_LAG: u32 = 12;
/// Enough for a whole pulse, with the light back on after it.
const PULSE_LAG: u32 = 180;

#[derive(Default)]
struct Rates {
    time: f64,
    pulsing: bool,
    panes: [Pane; 4],
}

#[derive(Default)]
struct Pane {
    field: Field,
    frames: u64,
    /// The frame at which the current run of pulses began.
    first_pulse: u64,
    /// Mean speed against time.
    speeds: Vec<[f64; 2]>,
    /// The mean light when last lit.
    lit: f64,
    /// The share of that left, against the time since; kept from one pulse to the next.
    decay: Vec<[f64; 2]>,
}

/// Whether frame number `frame`, at `rate` a second, is the first of a new `1 / parts` of a second.
fn starts_a_part(frame: u64, rate: u32, parts: u64) -> bool {
    let part = |frame| frame * parts / u64::from(rate);
    frame > 0 && part(frame) > part(frame - 1)
}

impl Pane {
    /// The latest frame's place in its pulse, from 1. The first `rate` of them are lit.
    fn frame_in_pulse(&self, rate: u32) -> u32 {
        let period = (f64::from(rate) * (1.0 + DARK_SECONDS)) as u64;
        ((self.frames - self.first_pulse + period - 1) % period + 1) as u32
    }

    /// Plans the field alone, with its own frame time.
    fn plan_field(&mut self, input: &Input, elapsed: f64) -> Plan {
        let input = Input { elapsed, ..*input };
        let (plan, _) = self.field.plan(&input, &mut Readings::default());
        plan
    }

    /// One frame of a screen that refreshes `rate` times a second.
    fn step(&mut self, input: &Input, rate: u32) -> Plan {
        self.frames += 1;
        let mut plan = self.plan_field(input, 1.0 / f64::from(rate));

        let is_due = starts_a_part(self.frames, rate, 6);
        if input.shows(OF_SPEED) && is_due {
            let sampled = input.settings.whole(&standard::COUNT).min(1024);
            let particles = PARTICLES.bytes(0, Particle::bytes(sampled));
            plan.probe(SPEED_PROBE, self.frames as u32, [particles]);
        }

        let mut dark_frames = 0;
        let mut is_light_due = is_due;
        if input.settings.is_on(&PULSE) {
            // The light is measured on the last lit frame, and then twenty times a second.
            let frame = self.frame_in_pulse(rate);
            dark_frames = frame.saturating_sub(rate);
            is_light_due = frame == rate || starts_a_part(dark_frames.into(), rate, 20);
        }
        if dark_frames > 0
            && let Some(batches) = plan.batches_mut()
        {
            batches.clear();
        }
        if input.seen && input.shows(OF_LIGHT) {
            let rows = ROW_LIGHT.bytes(0, u64::from(input.pixels.y) * 4);
            plan.storage(ROW_LIGHT, rows.size);
            if is_light_due {
                plan.inspect(Op::MeasureLight(ROW_LIGHT));
                plan.probe(LIGHT_PROBE, dark_frames, [rows]);
            }
        }
        plan
    }

    /// As many frames as a screen of this rate has had by `time`.
    fn catch_up(&mut self, input: &Input, rate: u32, time: f64) -> Vec<Plan> {
        if input.changed {
            self.first_pulse = self.frames;
            self.lit = 0.0;
            self.decay.clear();
        }
        let mut plans = Vec::new();
        // The margin lets a sum of sixtieths reach the whole number that it should.
        while (self.frames + 1) as f64 <= time * f64::from(rate) + 1e-6 {
            plans.push(self.step(input, rate));
        }
        if plans.is_empty() && (input.elapsed == 0.0 || input.changed) {
            plans.push(self.plan_field(input, 0.0));
        }
        plans
    }

    fn latest_speed(&self) -> f64 {
        self.speeds.last().map_or(f64::NAN, |&[_, speed]| speed)
    }

    /// The seconds in which the light halves, judged from the first sample of darkness.
    fn half_life(&self) -> f64 {
        match self.decay.get(1) {
            Some([seconds, percent]) => -seconds / (percent / 100.0).log2(),
            None => f64::NAN,
        }
    }

    /// The percentage of the light that is left when the darkness ends.
    fn residue(&self) -> f64 {
        match self.decay.last() {
            Some(&[seconds, percent]) if seconds == DARK_SECONDS => percent,
            _ => f64::NAN,
        }
    }
}

impl Rates {
    fn chart(&self, x: Axis, y: Axis, points: impl Fn(&Pane) -> Vec<[f64; 2]>) -> Diagram {
        let mut series = Vec::new();
        for (label, pane) in LABELS.into_iter().zip(&self.panes) {
            let trace = Trace::Line(points(pane));
            series.push(Series { label, trace });
        }
        Diagram::Chart(Chart { x, y, series })
    }

    /// `seconds` is the time since the start.
    fn observe_speed(&mut self, sample: &Sample, seconds: f64, readings: &mut Readings) {
        let particles = sample.values::<Particle>();
        let speed = |particle: &Particle| f64::from(particle.velocity.length());
        let mean = particles.iter().map(speed).sum::<f64>() / particles.len() as f64;
        let speeds = &mut self.panes[sample.pane as usize].speeds;
        speeds.retain(|[then, _]| seconds - then <= CHART_SECONDS);
        speeds.push([seconds, mean]);

        let [slowest, .., fastest] = &self.panes;
        let gap = Value::ratio(slowest.latest_speed(), fastest.latest_speed());
        readings.report("speed-gap", gap);

        let points = self.panes.iter().flat_map(|pane| &pane.speeds);
        let top = points.fold(100.0, |top, [_, speed]| speed.max(top));
        let x = Axis {
            label: "the last 10 seconds",
            max: CHART_SECONDS,
        };
        let y = Axis::holding("px a simulated second", top);
        let start = (seconds - CHART_SECONDS).max(0.0);
        let shift = |&[then, speed]: &[f64; 2]| [then - start, speed];
        let chart = self.chart(x, y, |pane| pane.speeds.iter().map(shift).collect());
        readings.show("speeds", chart);
    }

    /// `seconds` is the time since the light went off.
    fn observe_light(&mut self, sample: &Sample, seconds: f64, readings: &mut Readings) {
        let light = sample.mean();
        let pane = &mut self.panes[sample.pane as usize];
        if seconds == 0.0 {
            pane.lit = light;
        }
        if self.pulsing && pane.lit > 0.0 {
            pane.decay.retain(|[then, _]| *then != seconds);
            let place = pane.decay.partition_point(|[then, _]| *then < seconds);
            let percent = 100.0 * light / pane.lit;
            pane.decay.insert(place, [seconds, percent]);
        }

        let [slowest, .., fastest] = &self.panes;
        if slowest.lit > 0.0 && fastest.lit > 0.0 {
            readings.report("brightness-gap", Value::ratio(fastest.lit, slowest.lit));
        }
        let gap = Value::ratio(slowest.half_life(), fastest.half_life());
        readings.report("trail-gap", gap);
        readings.report("residue", Value::percent(fastest.residue(), 100.0));

        let x = Axis {
            label: "seconds since the light went off",
            max: DARK_SECONDS,
        };
        let y = Axis {
            label: "% of the light",
            max: 100.0,
        };
        readings.show("decay", self.chart(x, y, |pane| pane.decay.clone()));
    }
}

impl Scene for Rates {
    fn plan(&mut self, input: &Input, _: &mut Readings) -> Vec<Plan> {
        self.time += input.elapsed;
        self.pulsing = input.settings.is_on(&PULSE);
        // Each pane shows a whole canvas of world at half size, and feels the pointer in any pane.
        let pixels = (input.pixels.saturating_sub(UVec2::splat(GUTTER)) / 2).max(UVec2::ONE);
        let pointer = input.pointer.map(|at| (at * 2.0).rem_euclid(input.size));
        let input = Input {
            pixels,
            pointer,
            ..*input
        };

        let mut plans = Vec::new();
        for (number, (pane, rate)) in (0..).zip(self.panes.iter_mut().zip(RATES)) {
            for mut plan in pane.catch_up(&input, rate, self.time) {
                plan.pane = number;
                if let Some(picture) = &mut plan.picture {
                    picture.origin = UVec2::new(number % 2, number / 2) * (pixels + GUTTER);
                }
                plans.push(plan);
            }
        }
        plans
    }

    fn lag(&self, settings: &Settings, instruments: &[&str]) -> Lag {
        let mut lag = Lag {
            figures: 0,
            picture: field::lag(settings).picture,
        };
        if any_shown(instruments, OF_LIGHT) {
            // The light is measured in the picture, so every one of these frames is drawn.
            if settings.is_on(&PULSE) {
                lag.picture = PULSE_LAG;
            } else {
                lag.picture += SAMPLING_LAG;
            }
            lag.figures = lag.picture;
        } else if any_shown(instruments, OF_SPEED) {
            lag.figures = SAMPLING_LAG;
        }
        lag
    }

    fn observe(&mut self, sample: &Sample, readings: &mut Readings) {
        // Either probe's tag is a number of frames.
        let seconds = f64::from(sample.probe.tag) / f64::from(RATES[sample.pane as usize]);
        if sample.probe.name == SPEED_PROBE {
            self.observe_speed(sample, seconds, readings);
        } else {
            self.observe_light(sample, seconds, readings);
        }
    }
}
