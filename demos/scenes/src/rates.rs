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
use plan::picture::Paint;
use plan::{BufferId, Device, Op, PARTICLES, Particle, Plan, Sample};
use text::Name;

use super::flow::controls::*;
use super::flow::field::{self, Field};

const RATES: [u32; 4] = [30, 60, 144, 360];
const LABELS: [&str; 4] = ["30 Hz", "60 Hz", "144 Hz", "360 Hz"];
const PULSE: Control = Control::switch("pulse", "Switch the light on and off").showing_after(1.0);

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
        presets: super::flow::PRESETS,
        readouts: &[
            Readout {
                name: "speed-gap",
                label: "as fast at 30 Hz as at 360",
            },
            Readout {
                name: "brightness-gap",
                label: "as bright at 360 Hz as at 30",
            },
            Readout {
                name: "trail-gap",
                label: "as long a trail at 30 Hz as at 360",
            },
            Readout {
                name: "residue",
                label: "of the light left at 360 Hz",
            },
        ],
        diagrams: &[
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
        ],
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
const OF_SPEED: &[&str] = &["speed-gap", "speeds"];
const OF_LIGHT: &[&str] = &["brightness-gap", "trail-gap", "residue", "decay"];
/// In frames of 1/60 s: enough for every pane to be sampled, and a whole pulse with the light back on after it.
const SAMPLING_LAG: u32 = 12;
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

impl Pane {
    /// How many frames have been dark in this pulse, counting the latest; 0 while the light is on.
    fn dark_frames(&self, rate: u32) -> u32 {
        let period = (f64::from(rate) * (1.0 + DARK_SECONDS)) as u64;
        (((self.frames - self.first_pulse + period - 1) % period + 1) as u32).saturating_sub(rate)
    }

    /// One frame of a screen that refreshes `rate` times a second.
    fn step(&mut self, input: &Input, rate: u32, pulsing: bool) -> Plan {
        self.frames += 1;
        let (mut plan, _) = self.field.plan(
            &Input {
                elapsed: 1.0 / f64::from(rate),
                ..*input
            },
            &mut Readings::default(),
        );
        let dark = if pulsing { self.dark_frames(rate) } else { 0 };
        if let Some(Paint::Raster { batches, .. }) =
            plan.picture.as_mut().map(|picture| &mut picture.paint)
        {
            batches.retain(|_| dark == 0);
        }

        let due = |a_second: u64| {
            self.frames * a_second / u64::from(rate)
                > (self.frames - 1) * a_second / u64::from(rate)
        };
        if input.shows(OF_SPEED) && due(6) {
            let sampled = input.settings.whole(&standard::COUNT).min(1024);
            plan.probe(
                "speed",
                self.frames as u32,
                [PARTICLES.bytes(0, Particle::bytes(sampled))],
            );
        }
        if input.seen && input.shows(OF_LIGHT) {
            let rows = input.pixels.y;
            plan.storage(ROW_LIGHT, u64::from(rows) * 4);
            let last_lit = pulsing
                && (self.frames - self.first_pulse) % u64::from(rate * 5 / 2) == u64::from(rate);
            let in_the_dark = dark > 0 && dark * 20 / rate > (dark - 1) * 20 / rate;
            if last_lit || in_the_dark || (!pulsing && due(6)) {
                plan.inspection.push(Op::MeasureLight(ROW_LIGHT));
                plan.probe("light", dark, [ROW_LIGHT.bytes(0, u64::from(rows) * 4)]);
            }
        }
        plan
    }

    /// The seconds in which the light halves, judged from the first sample of darkness.
    fn half_life(&self) -> f64 {
        self.decay.get(1).map_or(f64::NAN, |[seconds, percent]| {
            -seconds / (percent / 100.0).log2()
        })
    }
}

impl Rates {
    fn chart(&self, x: Axis, y: Axis, points: impl Fn(&Pane) -> Vec<[f64; 2]>) -> Diagram {
        let series = LABELS
            .into_iter()
            .zip(&self.panes)
            .map(|(label, pane)| Series {
                label,
                trace: Trace::Line(points(pane)),
            });
        Diagram::Chart(Chart {
            x,
            y,
            series: series.collect(),
        })
    }

    fn observe_speed(&mut self, sample: &Sample, seconds: f64, readings: &mut Readings) {
        let particles = sample.values::<Particle>();
        let mean = particles
            .iter()
            .map(|particle| f64::from(particle.velocity.length()))
            .sum::<f64>()
            / particles.len() as f64;
        let speeds = &mut self.panes[sample.pane as usize].speeds;
        speeds.retain(|[then, _]| seconds - then <= CHART_SECONDS);
        speeds.push([seconds, mean]);

        let [slowest, .., fastest] = self
            .panes
            .each_ref()
            .map(|pane| pane.speeds.last().map_or(f64::NAN, |[_, speed]| *speed));
        readings.report("speed-gap", Value::ratio(slowest, fastest));
        let top = self
            .panes
            .iter()
            .flat_map(|pane| &pane.speeds)
            .fold(100.0, |top, [_, speed]| speed.max(top));
        let start = (seconds - CHART_SECONDS).max(0.0);
        let x = Axis {
            label: "the last 10 seconds",
            max: CHART_SECONDS,
        };
        let shifted = |pane: &Pane| {
            pane.speeds
                .iter()
                .map(|[then, speed]| [then - start, *speed])
                .collect()
        };
        readings.show(
            "speeds",
            self.chart(x, Axis::holding("px a simulated second", top), shifted),
        );
    }

    fn observe_light(&mut self, sample: &Sample, seconds: f64, readings: &mut Readings) {
        let light = sample.mean();
        let pane = &mut self.panes[sample.pane as usize];
        if seconds == 0.0 {
            pane.lit = light;
        }
        if self.pulsing && pane.lit > 0.0 {
            pane.decay.retain(|[then, _]| *then != seconds);
            pane.decay.insert(
                pane.decay.partition_point(|[then, _]| *then < seconds),
                [seconds, 100.0 * light / pane.lit],
            );
        }

        let [slowest, .., fastest] = &self.panes;
        if slowest.lit > 0.0 && fastest.lit > 0.0 {
            readings.report("brightness-gap", Value::ratio(fastest.lit, slowest.lit));
        }
        readings.report(
            "trail-gap",
            Value::ratio(slowest.half_life(), fastest.half_life()),
        );
        let left = fastest
            .decay
            .last()
            .filter(|[seconds, _]| *seconds == DARK_SECONDS);
        readings.report(
            "residue",
            Value::percent(left.map_or(f64::NAN, |[_, percent]| *percent), 100.0),
        );
        let x = Axis {
            label: "seconds since the light went off",
            max: DARK_SECONDS,
        };
        readings.show(
            "decay",
            self.chart(
                x,
                Axis {
                    label: "% of the light",
                    max: 100.0,
                },
                |pane| pane.decay.clone(),
            ),
        );
    }
}

impl Scene for Rates {
    fn plan(&mut self, input: &Input, _: &mut Readings) -> Vec<Plan> {
        self.time += input.elapsed;
        self.pulsing = input.settings.is_on(&PULSE);
        // Each pane shows a whole canvas of world at half size, and feels the pointer in any of them.
        let pixels = (input.pixels.saturating_sub(UVec2::splat(GUTTER)) / 2).max(UVec2::ONE);
        let pointer = input
            .pointer
            .map(|pointer| (pointer * 2.0).rem_euclid(input.size));
        let input = Input {
            pixels,
            pointer,
            ..*input
        };

        let mut plans = Vec::new();
        for (number, (pane, rate)) in (0..).zip(self.panes.iter_mut().zip(RATES)) {
            if input.changed {
                (pane.first_pulse, pane.lit) = (pane.frames, 0.0);
                pane.decay.clear();
            }
            let first = plans.len();
            // The margin lets a sum of sixtieths reach the whole number that it should.
            while (pane.frames + 1) as f64 <= self.time * f64::from(rate) + 1e-6 {
                plans.push(pane.step(&input, rate, self.pulsing));
            }
            if plans.len() == first && (input.elapsed == 0.0 || input.changed) {
                plans.push(
                    pane.field
                        .plan(
                            &Input {
                                elapsed: 0.0,
                                ..input
                            },
                            &mut Readings::default(),
                        )
                        .0,
                );
            }
            for plan in &mut plans[first..] {
                plan.pane = number;
                if let Some(picture) = &mut plan.picture {
                    picture.origin = UVec2::new(number % 2, number / 2) * (pixels + GUTTER);
                }
            }
        }
        plans
    }

    fn lag(&self, settings: &Settings, instruments: &[&str]) -> Lag {
        let trails = field::lag(settings).picture;
        if any_shown(instruments, OF_LIGHT) {
            // The light is measured in the picture, so every one of these frames is drawn.
            let frames = if settings.is_on(&PULSE) {
                PULSE_LAG
            } else {
                trails + SAMPLING_LAG
            };
            Lag {
                figures: frames,
                picture: frames,
            }
        } else {
            Lag {
                figures: if any_shown(instruments, OF_SPEED) {
                    SAMPLING_LAG
                } else {
                    0
                },
                picture: trails,
            }
        }
    }

    fn observe(&mut self, sample: &Sample, readings: &mut Readings) {
        let seconds = f64::from(sample.probe.tag) / f64::from(RATES[sample.pane as usize]);
        match sample.probe.name.as_str() {
            "speed" => self.observe_speed(sample, seconds, readings),
            _ => self.observe_light(sample, seconds, readings),
        }
    }
}
