//! Particles that fall towards, and swirl round, one moving point.

use glam::Vec2;
use lab::clock::NOMINAL_FRAME;
use lab::control::Control;
use lab::demo::{Demo, Preset};
use lab::diagram::{CellState, Diagram, Word};
use lab::drawing::PALETTE;
use lab::instrument::{Figure, Readout};
use lab::pace::QUALITY;
use lab::readings::{Readings, Value};
use lab::scene::{Input, Lag, Scene, any_shown};
use lab::settings::Settings;
use lab::standard::{self, COUNT, HEAD_START, SEED};
use plan::picture::{DrawParams, Paint, Shape};
use plan::{
    BufferId, Device, Dispatch, PARTICLES, Particle, Plan, Sample, gpu_struct, with_headroom,
};
use text::Name;
use wgsl::Shader;

pub const ATTRACTION: Control =
    Control::number("attraction", "Attraction", [0.0, 2.0], 0.01, 0.5).showing_after(4.0);
pub const SWIRL: Control =
    Control::number("swirl", "Swirl", [-2.0, 2.0], 0.01, 1.35).showing_after(4.0);
pub const DAMPING: Control = Control::number("damping", "Speed kept", [0.9, 1.0], 0.001, 0.992)
    .in_units("per 1/60 s")
    .showing_after(4.0);
pub const SIZE: Control = Control::number("size", "Size", [0.001, 0.02], 0.0005, 0.005);
pub const BRIGHTNESS: Control =
    Control::number("brightness", "Brightness", [0.02, 1.0], 0.01, 0.28);
pub const SPEED: Control = Control::number("speed", "Speed", [0.1, 2.0], 0.05, 1.0)
    .in_units("×")
    .showing_after(1.0);
pub const WORKGROUP_SIZE: Control =
    Control::number("workgroup-size", "Workgroup size", [1.0, 256.0], 1.0, 64.0).in_units("lanes");
pub const DRAWING: Control = Control::choice(
    "drawing",
    "Drawing",
    &["auto", "sprites", "splat", "points"],
);
const BIG_STEP: Control = Control::bug("big-step", "Take 16 frames in one step").showing_after(1.0);

/// These two are offered by `races`.
pub const MERGE: Control =
    Control::switch("merge", "Merge in each workgroup first").starting_at(1.0);
pub const PLAIN_ADD: Control = Control::bug("plain-add", "Add with a plain +=");

pub const PRESETS: &[Preset] = &[
    Preset {
        label: "Vortex",
        query: "attraction=0.5&swirl=1.35&damping=0.992",
    },
    Preset {
        label: "Ribbons",
        query: "attraction=1&swirl=0.3&damping=0.99",
    },
    Preset {
        label: "Galaxy",
        query: "attraction=0.5&swirl=0.12&damping=0.997",
    },
    Preset {
        label: "Ring",
        query: "attraction=1.2&swirl=0.9&damping=0.94",
    },
    Preset {
        label: "Collapse",
        query: "attraction=1&swirl=0&damping=0.96",
    },
];

const READOUTS: &[Readout] = &[Readout::new("off-course", "off course")];

const DIAGRAMS: &[Figure] = &[Figure {
    name: "bytes",
    label: "The first two and last two records in the buffer",
    height: 250,
}];

pub fn demo() -> Demo {
    Demo {
        name: Name::new("attractor"),
        summary: "Particles swirling round one moving point".to_owned(),
        controls: vec![
            standard::count(16_000_000.0, 60_000.0),
            ATTRACTION,
            SWIRL,
            DAMPING,
            SIZE,
            BRIGHTNESS,
            SPEED,
            WORKGROUP_SIZE,
            DRAWING,
            PALETTE,
            QUALITY,
            SEED,
            HEAD_START,
            BIG_STEP,
        ],
        presets: PRESETS,
        readouts: READOUTS,
        diagrams: DIAGRAMS,
        panes: &[],
        capacity: Device::particles_a_binding,
        weight: 1,
        opens: Name::new("attractor/step.wgsl"),
        scene: Box::new(|| Box::<Attractor>::default()),
    }
}

pub const PARAMS: BufferId = BufferId::named("params");
const SEEDING: BufferId = BufferId::named("seeding");
const STEP_ERRORS: BufferId = BufferId::named("step_errors");
const ERRORS_PROBE: &str = "off-course";
const BYTES_PROBE: &str = "bytes";
const DRAW: &str = "attractor/draw.wgsl";

/// The world reaches this far from the origin, as `EDGE` in the shader says.
const EDGE: f32 = 1.4;
/// A slider that goes higher would leave most counts huddled in the middle of the spiral.
const LONGEST_SPIRAL: f64 = 1_000_000.0;
/// A step that lands further than this from the careful answer is off course.
const TOLERANCE: f32 = 0.02;

gpu_struct! {
    // ANCHOR: params
    pub struct Params {
        pub attractor: Vec2,
        pub time_step: f32,
        pub attraction: f32,
        pub swirl: f32,
        pub damping: f32,
        pub count: u32,
        pub _padding: u32,
    }
    // ANCHOR_END: params
}

gpu_struct! {
    pub struct Seeding {
        pub first: u32,
        pub end: u32,
        pub capacity: u32,
        pub seed: u32,
    }
}

impl Seeding {
    /// Puts particles `first..end` on the spiral.
    pub fn plan(self, plan: &mut Plan) {
        plan.uniform(SEEDING, &self);
        let shader = Shader::new("attractor/seed.wgsl", &[]);
        plan.push(Dispatch::new(shader, self.end - self.first, 64));
    }
}

#[derive(Default)]
pub struct Attractor {
    /// In simulated seconds.
    time: f64,
    /// The particles in the buffer. Those past `count` are parked.
    resident: u32,
    count: u32,
}

impl Attractor {
    /// `drawing` is one of the options of [`DRAWING`].
    pub fn plan_drawn(&mut self, input: &Input, drawing: &str) -> Plan {
        let settings = input.settings;
        self.time += input.elapsed * settings.number(&SPEED);
        self.count = settings.whole(&COUNT);
        let draw_params = self.draw_params(input);
        let pointer = input.centred_pointer(&draw_params);
        let params = Params {
            attractor: pointer.unwrap_or(self.drift()),
            time_step: time_step(input) as f32,
            attraction: settings.float(&ATTRACTION),
            swirl: settings.float(&SWIRL),
            damping: settings.float(&DAMPING),
            count: self.count,
            _padding: 0,
        };

        let mut plan = Plan::default();
        plan.uniform(PARAMS, &params);
        self.grow(input, &mut plan);
        let (kernel, paint) = self.kernel_and_paint(input, drawing);
        let lanes = settings.whole(&WORKGROUP_SIZE);
        plan.push(Dispatch::stepping(kernel, self.count, lanes));
        input.draw(&mut plan, &draw_params, &[DRAW], paint);
        self.measure(input, &mut plan);
        plan
    }

    fn draw_params(&self, input: &Input) -> DrawParams {
        // The world fills the canvas, unless that would crop the attractor's path.
        let sides = input.pixels.as_vec2();
        let scale = (sides.max_element() / (2.0 * EDGE)).min(sides.min_element() / 1.5);
        let brightness = input.settings.float(&BRIGHTNESS);
        let params = input.draw_params(scale, input.settings.float(&SIZE));
        params.exposed(self.count, brightness, 12.0 * brightness)
    }

    /// Where the attractor is while the reader leaves it alone.
    fn drift(&self) -> Vec2 {
        Vec2::new(
            0.55 * (0.31 * self.time).cos() as f32,
            0.45 * (0.43 * self.time).sin() as f32,
        )
    }

    /// Particles past the count stay in the buffer, parked, so only new ones need seeding.
    fn grow(&mut self, input: &Input, plan: &mut Plan) {
        if self.count > self.resident {
            let top = input.settings.range(&COUNT).max;
            let seeding = Seeding {
                first: self.resident,
                end: self.count,
                capacity: if top <= LONGEST_SPIRAL { top as u32 } else { 0 },
                seed: input.settings.whole(&SEED),
            };
            seeding.plan(plan);
            self.resident = self.count;
        }
        let room = with_headroom(self.resident).min(input.device.particles_a_binding());
        plan.storage(PARTICLES, Particle::bytes(room));
        plan.resident = self.resident;
        plan.population.count = Some(self.count);
    }

    /// The two are chosen together, since it is the kernel that splats.
    fn kernel_and_paint(&self, input: &Input, drawing: &str) -> (Shader, Paint) {
        let step = Shader::new("attractor/step.wgsl", &splat_parts(input));
        let step_and_splat = step.clone().entry("step_and_splat");
        let is_dense = self.count > input.device.most_rasterised();
        let drawing = match drawing {
            "auto" if input.should_splat(is_dense, &step, &step_and_splat) => "splat",
            "auto" if is_dense => "points",
            chosen => chosen,
        };
        match drawing {
            "splat" if input.runs_splat_kernel() => {
                (step_and_splat, Paint::Splat { drawn: self.count })
            }
            "points" => (step, Paint::plain(Shape::Points, self.count)),
            _ => (step, Paint::plain(Shape::Sprites, self.count)),
        }
    }

    fn measure(&self, input: &Input, plan: &mut Plan) {
        if input.shows(&["off-course"]) {
            let samples = self.count.min(1024);
            let errors = STEP_ERRORS.bytes(0, u64::from(samples) * 4);
            plan.storage(STEP_ERRORS, errors.size);
            if input.sampling && input.elapsed > 0.0 {
                let shader = Shader::new("attractor/measure-step.wgsl", &[]);
                plan.inspect(Dispatch::new(shader, samples, 64));
                plan.probe(ERRORS_PROBE, 0, [errors]);
            }
        }
        if input.samples(&["bytes"]) {
            let record = |index| PARTICLES.bytes(Particle::bytes(index), Particle::bytes(1));
            let spans: Vec<_> = shown_records(self.resident).map(record).collect();
            plan.probe(BYTES_PROBE, self.resident, spans);
        }
    }

    fn bytes_diagram(&self, sample: &Sample) -> Diagram {
        let resident = sample.probe.tag;
        let records = sample.bytes.chunks(size_of::<Particle>());
        let mut words = Vec::new();
        for (index, bytes) in shown_records(resident).zip(records) {
            let (label, state) = if index < self.count {
                (format!("[{index}]"), CellState::Busy)
            } else {
                (format!("[{index}] parked"), CellState::Idle)
            };
            for mut word in Word::all(&Particle::TWIN.record(), Particle::bytes(index), bytes) {
                word.names.insert(0, label.clone());
                word.state = state;
                words.push(word);
            }
        }
        Diagram::Words(words)
    }
}

fn time_step(input: &Input) -> f64 {
    let speed = input.settings.number(&SPEED);
    if input.settings.is_on(&BIG_STEP) && input.elapsed > 0.0 {
        // The same length on every screen, so that a fast one does not escape the lesson.
        16.0 * NOMINAL_FRAME * speed
    } else {
        input.elapsed * speed
    }
}

/// How the kernel adds its ink, and what a particle looks like.
fn splat_parts(input: &Input) -> Vec<&'static str> {
    let settings = input.settings;
    // A CPU pays dearly for barriers, and has no queue at a counter to avoid,
    // so it merges only in a lab that has the switch.
    let may_merge = !input.device.software || settings.has(&MERGE);
    if settings.is_on(&PLAIN_ADD) {
        vec!["draw/bugs/plain-add.wgsl", DRAW]
    } else if may_merge && settings.is_on(&MERGE) {
        vec!["draw/merge-ink.wgsl", DRAW]
    } else {
        vec![DRAW]
    }
}

/// The first two and the last two.
fn shown_records(resident: u32) -> impl Iterator<Item = u32> {
    let tail = resident.saturating_sub(2).max(2);
    (0..resident.min(2)).chain(tail..resident)
}

impl Scene for Attractor {
    fn plan(&mut self, input: &Input, _: &mut Readings) -> Vec<Plan> {
        vec![self.plan_drawn(input, input.settings.chosen(&DRAWING))]
    }

    fn lag(&self, _: &Settings, instruments: &[&str]) -> Lag {
        // The figure is about a step, so there must be one.
        Lag {
            figures: any_shown(instruments, &["off-course"]).into(),
            picture: 0,
        }
    }

    fn observe(&mut self, sample: &Sample, readings: &mut Readings) {
        if sample.probe.name == ERRORS_PROBE {
            let errors = sample.values::<f32>();
            let strays = errors.iter().filter(|&&error| error > TOLERANCE).count();
            let share = Value::percent(strays as f64, errors.len() as f64);
            readings.report("off-course", share);
        } else {
            readings.show("bytes", self.bytes_diagram(sample));
        }
    }
}
