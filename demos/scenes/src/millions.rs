//! The flow field with every cost laid open: records, chunks, cohorts, drawing and pixels.

use lab::control::Control;
use lab::demo::Demo;
use lab::instrument::Readout;
use lab::pace::{Clock, Measured, QUALITY};
use lab::readings::{Readings, Value};
use lab::scene::{Input, Lag, Scene};
use lab::settings::Settings;
use lab::standard::{self, BEYOND, COUNT, HEAD_START, PIXEL_RATIO, SEED};
use plan::picture::Paint;
use plan::timing::Pass;
use plan::{Device, PARTICLES, Particle, Plan, Sample};
use text::Name;

use super::flow::chunks::Storage;
use super::flow::controls::*;
use super::flow::field::{self, Field};

const TIME_SUBMIT: Control = Control::bug("time-submit", "Time the submit call");
/// The particles of each chunk that are compared.
const SAMPLED: u32 = 128;

pub fn demo() -> Demo {
    Demo {
        name: Name::new("millions"),
        summary: "The flow field, with every optimisation as a switch and a clock on each pass"
            .to_owned(),
        controls: vec![
            standard::count(MOST_PARTICLES, 1_000_000.0),
            BEYOND,
            RECORD,
            DRAWING,
            PIXEL_RATIO,
            STEP_COHORTS,
            DRAW_COHORTS,
            COHORT_ORDER,
            WORKGROUP_SIZE,
            CHUNK_LENGTH,
            SPREAD,
            SIZE,
            QUALITY.starting_at(4.0),
            SEED,
            HEAD_START,
            LOCAL_SEED,
            TIME_SUBMIT,
        ],
        presets: &[],
        readouts: &[
            Readout {
                name: "cohorts",
                label: "cohorts (step / draw)",
            },
            Readout {
                name: "chunks",
                label: "chunks",
            },
            Readout {
                name: "copies",
                label: "of the particles are copies",
            },
            Readout {
                name: "step-time",
                label: "for the step",
            },
            Readout {
                name: "bandwidth",
                label: "through memory",
            },
            Readout {
                name: "claimed",
                label: "the true speed",
            },
            Readout {
                name: "ceiling",
                label: "would fit in 1/60 s",
            },
        ],
        diagrams: &[],
        panes: &[],
        capacity: Device::most_particles,
        weight: 1,
        opens: Name::new("flow/step.wgsl"),
        scene: Box::new(|| Box::<Millions>::default()),
    }
}

#[derive(Default)]
struct Millions {
    field: Field,
    /// How the field was stored and seeded. A change needs a new one.
    made: Option<(Storage, bool)>,
    /// The share of the particles that are past the first chunk.
    beyond_first: f64,
}

impl Scene for Millions {
    fn plan(&mut self, input: &Input, readings: &mut Readings) -> Vec<Plan> {
        let (storage, count) = (Storage::new(input), input.settings.whole(&COUNT));
        let made = Some((storage, input.settings.is_on(&LOCAL_SEED)));
        if std::mem::replace(&mut self.made, made) != made {
            self.field = Field::default();
        }
        let (mut plan, command) = self.field.plan(input, readings);
        if count <= storage.longest {
            readings.report("copies", Value::percent(0.0, 1.0));
        } else if input.samples(&["copies"]) && command.update_count >= count {
            let bytes = u64::from(SAMPLED.min(count - storage.longest) * storage.record);
            self.beyond_first = f64::from(count - storage.longest) / f64::from(count);
            plan.probe(
                "copies",
                0,
                [0, 1].map(|chunk| PARTICLES.in_slot(chunk).bytes(0, bytes)),
            );
        }
        report_speed(input, &plan, command.update_count, storage, readings);
        vec![plan]
    }

    fn observe(&mut self, sample: &Sample, readings: &mut Readings) {
        let stride = self.made.map_or(1, |(storage, _)| {
            storage.record as usize / size_of::<Particle>()
        });
        let particles: Vec<Particle> = sample.values().into_iter().step_by(stride).collect();
        let (first, second) = particles.split_at(particles.len() / 2);
        let copies = first
            .iter()
            .zip(second)
            .filter(|(a, b)| a.position.distance(b.position) < 0.5)
            .count();

        readings.report(
            "copies",
            Value::percent(copies as f64 * self.beyond_first, first.len() as f64),
        );
    }

    fn lag(&self, settings: &Settings, _: &[&str]) -> Lag {
        field::lag(settings)
    }

    fn sharpest(&self, settings: &Settings) -> f32 {
        super::flow::drawing::sharpest(settings)
    }
}

fn report_speed(
    input: &Input,
    plan: &Plan,
    stepped: u32,
    storage: Storage,
    readings: &mut Readings,
) {
    let timed = input
        .measured
        .filter(|measured| measured.clock == Clock::Device);
    let on_device = timed.map_or(f32::NAN, |measured| measured.timing.pass(Pass::Compute));
    // ANCHOR: bandwidth
    let milliseconds = match input.measured {
        // This is how long the CPU took to ask for the work. The device may not even have begun it.
        Some(Measured { submitting, .. }) if input.settings.is_on(&TIME_SUBMIT) => submitting,
        _ => on_device,
    };
    // Each record is read once and written once.
    let bytes = 2.0 * f64::from(stepped) * f64::from(storage.record);
    let gigabytes_a_second = bytes / f64::from(milliseconds) / 1e6;
    // ANCHOR_END: bandwidth
    readings.report("step-time", Value::measure(milliseconds.into(), 2, " ms"));
    readings.report("bandwidth", Value::measure(gigabytes_a_second, 1, " GB/s"));
    readings.report(
        "claimed",
        Value::ratio(on_device.into(), milliseconds.into()),
    );

    // The composite costs the same at any count, and so does a splat's pass over the pixels.
    let splats = plan
        .picture
        .as_ref()
        .is_some_and(|picture| matches!(picture.paint, Paint::Splat { .. }));
    let fixed = timed.map_or(f32::NAN, |Measured { timing, .. }| {
        timing.pass(Pass::Composite) + f32::from(splats) * timing.pass(Pass::Draw)
    });
    let growing = timed.map_or(f32::NAN, |measured| measured.timing.total) - fixed;
    let ceiling = input.settings.float(&COUNT) * (1000.0 / 60.0 - fixed) / growing;
    readings.report(
        "ceiling",
        Value::measure(
            f64::from(if ceiling < 0.0 { 0.0 } else { ceiling }) / 1e6,
            2,
            " million",
        ),
    );
}
