//! Droplets that are born and die. A scan packs the living together, and only the GPU knows how
//! many there are.

use glam::Vec2;
use lab::control::Control;
use lab::demo::{Demo, Preset};
use lab::drawing::{self, PALETTE};
use lab::instrument::Readout;
use lab::readings::{Readings, Value};
use lab::replay::{
    self, Elements, FINDINGS, INTERPRETED, MOVES, ON_DEVICE, Replayer, SCHEDULE, TRACE, holding,
};
use lab::scene::{Input, Scene};
use lab::standard::{HEAD_START, SEED};
use lab::tally;
use plan::picture::{Batch, DrawParams, Paint, Shape};
use plan::trace::{Trace, TraceRequest};
use plan::{BufferId, Dispatch, Grid, Op, PARTICLES, Plan, Population, Sample, Wiring, gpu_struct};
use text::Name;
use wgsl::Shader;

use crate::parallel::{self, LANES};

const BIRTHS: Control = Control::number("count", "Births", [1.0, 50_000.0], 1.0, 6_000.0)
    .in_units("a second, each")
    .showing_after(5.0);
const EMITTERS: Control =
    Control::number("emitters", "Emitters", [0.0, 5.0], 1.0, 3.0).showing_after(5.0);
const LIFETIME: Control = Control::number("lifetime", "Mean lifetime", [0.2, 5.0], 0.1, 3.0)
    .in_units("s")
    .showing_after(5.0);
const BOUNCE: Control =
    Control::number("bounce", "Bounce", [0.0, 1.0], 0.05, 0.55).showing_after(3.0);
const INCLUSIVE: Control = Control::bug("inclusive", "Use an inclusive scan").showing_after(1.0);

const PRESETS: &[Preset] = &[
    Preset {
        label: "Fountain",
        query: "emitters=3&lifetime=3&bounce=0.55",
    },
    Preset {
        label: "Sparks",
        query: "emitters=5&lifetime=1.2&bounce=0.9",
    },
    Preset {
        label: "Geyser",
        query: "emitters=1&lifetime=5&bounce=0.8",
    },
];

const READOUTS: &[Readout] = &[
    Readout::new("alive", "alive"),
    Readout::new("expected", "expected once steady"),
    Readout::new("stale", "stale records drawn"),
    INTERPRETED,
    ON_DEVICE,
    FINDINGS,
];

pub fn demo() -> Demo {
    Demo {
        name: Name::new("fountain"),
        summary: "Emitters, lifetimes and obstacles, with compaction and an indirect draw"
            .to_owned(),
        controls: vec![
            BIRTHS, EMITTERS, LIFETIME, BOUNCE, PALETTE, SCHEDULE, MOVES, SEED, HEAD_START,
            INCLUSIVE,
        ],
        presets: PRESETS,
        readouts: READOUTS,
        diagrams: &[TRACE],
        panes: &[],
        // A little over five emitters, for 1.5 times the longest mean lifetime, at 32 bytes.
        capacity: |device| device.particles_a_binding() / 77,
        weight: 80,
        opens: Name::new("fountain/step.wgsl"),
        scene: Box::new(|| Box::<Fountain>::default()),
    }
}

const SPRAY: BufferId = BufferId::named("spray");
const ALIVE: BufferId = BufferId::named("alive");
const OFFSETS: BufferId = BufferId::named("offsets");
const DISPATCH_COUNTS: BufferId = BufferId::named("dispatch_counts");
const DRAW_COUNTS: BufferId = BufferId::named("draw_counts");
const STALE: BufferId = BufferId::named("stale");
/// Copies of the dispatch's counts and of the number alive, from before the frame changes them.
const LAUNCHED: BufferId = BufferId::named("launched");
const STEPPED: BufferId = BufferId::named("stepped");
/// Where the obstacle that follows the pointer waits.
const RESTING_PLACE: Vec2 = Vec2::new(0.28, 0.3);

gpu_struct! {
    pub struct Droplet {
        pub position: Vec2,
        pub velocity: Vec2,
        pub age: f32,
        pub lifetime: f32,
        pub emitter: u32,
        pub frame: u32,
    }
}

gpu_struct! {
    pub struct Spray {
        pub pointer: Vec2,
        pub time_step: f32,
        pub lifetime: f32,
        pub bounce: f32,
        pub emitters: u32,
        pub births: u32,
        pub first_birth: u32,
        pub frame: u32,
        pub seed: u32,
    }
}

#[derive(Default)]
struct Fountain {
    spray: Spray,
    /// The part of a birth that is owed.
    owed: f64,
    /// It never shrinks, since the CPU does not know how many are alive.
    capacity: u32,
    replayer: Replayer,
}

impl Fountain {
    /// The buffer that this frame reads, and the one that it fills.
    fn buffers(&self) -> [BufferId; 2] {
        let after = self.spray.frame % 2;
        [PARTICLES.in_slot(1 - after), PARTICLES.in_slot(after)]
    }

    /// `rate` is the births in a second, from all the emitters.
    fn next_spray(&mut self, input: &Input, rate: f64, pointer: Option<Vec2>) {
        let settings = input.settings;
        let last = self.spray;
        self.owed = self.owed.fract() + rate * input.elapsed;
        self.spray = Spray {
            pointer: pointer.unwrap_or(RESTING_PLACE),
            time_step: input.elapsed as f32,
            lifetime: settings.float(&LIFETIME),
            bounce: settings.float(&BOUNCE),
            emitters: settings.whole(&EMITTERS),
            births: self.owed as u32,
            first_birth: last.first_birth.wrapping_add(last.births),
            frame: last.frame + 1,
            seed: settings.whole(&SEED),
        };
    }

    fn declare(&mut self, most_alive: f64, plan: &mut Plan) {
        if self.capacity == 0 {
            plan.push(Op::Clear(ALIVE));
            plan.push(Op::Clear(DISPATCH_COUNTS));
        }
        self.capacity = self.capacity.max(most_alive as u32 + LANES);
        plan.resident = self.capacity;
        let [before, after] = self.buffers();
        plan.population = Population {
            buffers: [before, before, after],
            alive: Some(Name::new("fountain/inspect.wgsl")),
            follow: Some(Shader::new("fountain/inspect.wgsl", &[])),
            ..Population::default()
        };

        let droplet_bytes = u64::from(self.capacity) * size_of::<Droplet>() as u64;
        plan.uniform(SPRAY, &self.spray);
        plan.storage(after, droplet_bytes);
        plan.storage(before, droplet_bytes);
        plan.storage(OFFSETS, 4 * u64::from(self.capacity + 1));
        plan.storage(ALIVE, 4);
        plan.storage(DISPATCH_COUNTS, 12);
        plan.storage(DRAW_COUNTS, 16);
        plan.storage(STALE, 4);
        plan.storage(LAUNCHED, 12);
        plan.storage(STEPPED, 4);
    }

    /// One invocation for each of `items`.
    fn direct(&self, file: &str, items: u32) -> Dispatch {
        let [before, after] = self.buffers();
        let wiring = Wiring::of([("before", before), ("after", after)]);
        Dispatch::new(Shader::new(file, &[]), items, LANES).wired(wiring)
    }

    /// One invocation for each living droplet.
    fn indirect(&self, file: &str) -> Dispatch {
        self.direct(file, 0).indirect(DISPATCH_COUNTS)
    }

    // ANCHOR: frame
    fn step(&self, bugs: &[&str], plan: &mut Plan) {
        plan.push(Op::Clear(OFFSETS));
        plan.push(Dispatch {
            stepping: Some(0), // For the readout, which learns the real number later.
            ..self.indirect("fountain/step.wgsl")
        });
        for op in parallel::scan(plan, OFFSETS, self.capacity + 1, bugs) {
            plan.push(op);
        }
        plan.push(self.indirect("fountain/compact.wgsl"));
        plan.push(self.direct("fountain/emit.wgsl", self.spray.births));
        plan.push(self.direct("fountain/count.wgsl", 1).locked());
    }
    // ANCHOR_END: frame

    fn draw(&self, input: &Input, params: &DrawParams, plan: &mut Plan) {
        let [_, after] = self.buffers();
        let mut droplets = Batch::new(Shape::Triangles, 0..0).wired(Wiring::slot(after.slot));
        droplets.indirect = Some(DRAW_COUNTS);
        let obstacles = drawing::ring(plan, "fountain/mark-obstacle.wgsl", 360);
        let paint = Paint::raster(vec![droplets, obstacles]);
        input.draw(plan, params, &["fountain/draw.wgsl"], paint);
    }
}

/// Keeps the counts that this frame's step is launched with, which the frame then overwrites.
fn copy_counts(plan: &mut Plan) {
    plan.push(Op::copy(DISPATCH_COUNTS.bytes(0, 12), LAUNCHED));
    plan.push(Op::copy(ALIVE.bytes(0, 4), STEPPED));
}

/// Scans eight flags in one workgroup.
fn replay_request(bugs: &[&str]) -> TraceRequest {
    let buffers = vec![
        holding("extent", &[8u32]),
        holding("totals", &[0u32]),
        holding("values", &[1u32, 0, 1, 1, 0, 0, 1, 1]),
    ];
    let dispatch = Dispatch::new(Shader::new("parallel/scan.wgsl", bugs), 8, 8);
    TraceRequest {
        width: 4,
        ..TraceRequest::new(dispatch, buffers)
    }
}

impl Scene for Fountain {
    fn plan(&mut self, input: &Input, readings: &mut Readings) -> Vec<Plan> {
        let settings = input.settings;
        let rate = settings.number(&BIRTHS) * settings.number(&EMITTERS);
        let expected = rate * settings.number(&LIFETIME);
        readings.report("expected", Value::Count(expected.round() as u64));
        let draw_params = input
            .draw_params(input.pixels.y as f32 / 2.0, 2.2 / input.size.y)
            .exposed(expected as u32, 0.3, 2.5);
        self.next_spray(input, rate, input.centred_pointer(&draw_params));

        // The picture needs nothing read back. Only the readout does.
        let is_measured = input.sampling && input.seen;
        let bugs = settings.parts(&[(INCLUSIVE, "parallel/bugs/inclusive.wgsl")]);
        let mut plan = Plan::default();
        self.declare(expected * 1.5, &mut plan);
        if is_measured {
            copy_counts(&mut plan);
        }
        self.step(&bugs, &mut plan);
        self.draw(input, &draw_params, &mut plan);
        if is_measured {
            plan.inspect(Op::Clear(STALE));
            plan.inspect(self.indirect("fountain/audit.wgsl"));
            let counts = [LAUNCHED, STEPPED, ALIVE, STALE].map(|buffer| buffer.bytes(0, 4));
            plan.probe("counts", 0, counts);
        }

        let request = replay_request(&bugs);
        self.replayer
            .plan(input, request, Elements::Integers, &mut plan, readings);
        vec![plan]
    }

    fn observe(&mut self, sample: &Sample, readings: &mut Readings) {
        if sample.probe.name == replay::PROBE {
            self.replayer.observe(sample, readings);
            return;
        }
        let [columns, stepped, alive, stale] = sample.values::<[u32; 4]>()[0];
        let grid = Grid {
            lanes: LANES,
            columns,
            rows: 1,
            layers: 1,
        };
        tally::report_grids(&[(grid, stepped)], readings);
        readings.report("alive", alive);
        readings.report("drawn", alive);
        readings.report("stale", stale);
    }

    fn traced(&mut self, trace: Trace, readings: &mut Readings) {
        self.replayer.traced(trace, readings);
    }
}
