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
use plan::timing::{Pass, Timing};
use plan::{Device, PARTICLES, Particle, Plan, Sample};
use text::Name;

use crate::flow::chunks::Storage;
use crate::flow::controls::*;
use crate::flow::drawing;
use crate::flow::field::{self, Field};

const TIME_SUBMIT: Control = Control::bug("time-submit", "Time the submit call");
/// The particles of each chunk that are compared.
const SAMPLED: u32 = 128;

const READOUTS: &[Readout] = &[
    Readout::new("cohorts", "cohorts (step / draw)"),
    Readout::new("chunks", "chunks"),
    Readout::new("copies", "of the particles are copies"),
    Readout::new("step-time", "for the step"),
    Readout::new("bandwidth", "through memory"),
    Readout::new("claimed", "the true speed"),
    Readout::new("ceiling", "would fit in 1/60 s"),
];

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
        readouts: READOUTS,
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
    /// How the field is stored, and whether it was seeded wrongly. A change needs a new field.
    storage: Option<Storage>,
    has_local_seed: bool,
    /// The share of the particles that are past the first chunk.
    beyond_first: f64,
}

impl Scene for Millions {
    fn plan(&mut self, input: &Input, readings: &mut Readings) -> Vec<Plan> {
        let storage = Storage::new(input);
        let has_local_seed = input.settings.is_on(&LOCAL_SEED);
        if self.storage != Some(storage) || self.has_local_seed != has_local_seed {
            self.storage = Some(storage);
            self.has_local_seed = has_local_seed;
            self.field = Field::default();
        }
        let (mut plan, command) = self.field.plan(input, readings);

        let count = input.settings.whole(&COUNT);
        let beyond_first = count.saturating_sub(storage.longest);
        if beyond_first == 0 {
            readings.report("copies", Value::percent(0.0, 1.0));
        } else if input.samples(&["copies"]) && command.update_count >= count {
            self.beyond_first = f64::from(beyond_first) / f64::from(count);
            let bytes = u64::from(SAMPLED.min(beyond_first) * storage.record);
            let starts = [0, 1].map(|chunk| PARTICLES.in_slot(chunk).bytes(0, bytes));
            plan.probe("copies", 0, starts);
        }
        report_bandwidth(input, command.update_count, storage, readings);
        report_ceiling(input, &plan, readings);
        vec![plan]
    }

    /// Compares the first particles of the first two chunks.
    fn observe(&mut self, sample: &Sample, readings: &mut Readings) {
        let Some(storage) = self.storage else { return };
        // A padded record takes the room of two.
        let stride = storage.record as usize / size_of::<Particle>();
        let particles: Vec<Particle> = sample.values().into_iter().step_by(stride).collect();
        let (first, second) = particles.split_at(particles.len() / 2);
        let pairs = first.iter().zip(second);
        let copies = pairs.filter(|(a, b)| a.position.distance(b.position) < 0.5);
        let copied = copies.count() as f64 * self.beyond_first;
        readings.report("copies", Value::percent(copied, first.len() as f64));
    }

    fn lag(&self, settings: &Settings, _: &[&str]) -> Lag {
        field::lag(settings)
    }

    fn sharpest(&self, settings: &Settings) -> f32 {
        drawing::sharpest(settings)
    }
}

/// The last frame's times, if the device's own clock took them.
fn device_timing(input: &Input) -> Option<Timing> {
    let measured = input.measured?;
    (measured.clock == Clock::Device).then_some(measured.timing)
}

fn report_bandwidth(input: &Input, stepped: u32, storage: Storage, readings: &mut Readings) {
    let on_device = device_timing(input).map_or(f32::NAN, |timing| timing.pass(Pass::Compute));
    // ANCHOR: bandwidth
    let milliseconds = match input.measured {
        // This is how long the CPU took to ask for the work. The device may not have begun it.
        Some(Measured { submitting, .. }) if input.settings.is_on(&TIME_SUBMIT) => submitting,
        _ => on_device,
    };
    // Each record is read once and written once.
    let bytes = 2.0 * f64::from(stepped) * f64::from(storage.record);
    let gigabytes_a_second = bytes / f64::from(milliseconds) / 1e6;
    // ANCHOR_END: bandwidth
    readings.report("step-time", Value::measure(milliseconds.into(), 2, " ms"));
    readings.report("bandwidth", Value::measure(gigabytes_a_second, 1, " GB/s"));
    let claimed = Value::ratio(on_device.into(), milliseconds.into());
    readings.report("claimed", claimed);
}

/// How many particles would fit in a frame at 60 Hz.
fn report_ceiling(input: &Input, plan: &Plan, readings: &mut Readings) {
    let mut ceiling = f32::NAN;
    if let Some(timing) = device_timing(input) {
        // The composite costs the same at any count, and so does a splat's pass over the pixels.
        let mut fixed = timing.pass(Pass::Composite);
        if let Some(picture) = &plan.picture
            && matches!(picture.paint, Paint::Splat { .. })
        {
            fixed += timing.pass(Pass::Draw);
        }
        let growing = timing.total - fixed;
        ceiling = input.settings.float(&COUNT) * (1000.0 / 60.0 - fixed) / growing;
    }
    // Unlike `max`, this keeps a NaN, which is no reading.
    let millions = f64::from(ceiling.clamp(0.0, f32::INFINITY)) / 1e6;
    readings.report("ceiling", Value::measure(millions, 2, " million"));
}
