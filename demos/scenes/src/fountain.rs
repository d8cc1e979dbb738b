//! Droplets that are born and die. A scan packs the living together, and only the GPU knows how many there are.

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
use plan::picture::{Batch, Paint, Shape};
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

pub fn demo() -> Demo {
    Demo {
        name: Name::new("fountain"),
        summary: "Emitters, lifetimes and obstacles, with compaction and an indirect draw"
            .to_owned(),
        controls: vec![
            BIRTHS, EMITTERS, LIFETIME, BOUNCE, PALETTE, SCHEDULE, MOVES, SEED, HEAD_START,
            INCLUSIVE,
        ],
        presets: &[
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
        ],
        readouts: &[
            Readout {
                name: "alive",
                label: "alive",
            },
            Readout {
                name: "expected",
                label: "expected once steady",
            },
            Readout {
                name: "stale",
                label: "stale records drawn",
            },
            INTERPRETED,
            ON_DEVICE,
            FINDINGS,
        ],
        diagrams: &[TRACE],
        panes: &[],
        // Five emitters, for one and a half times the longest mean lifetime, at 32 bytes, and a little over.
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
const LAUNCHED: [BufferId; 2] = [BufferId::named("launched"), BufferId::named("stepped")];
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
        [1, 0].map(|age| PARTICLES.in_slot((self.spray.frame + age) % 2))
    }

    fn declare(&mut self, most_alive: f64, plan: &mut Plan) {
        if self.capacity == 0 {
            plan.work.extend([ALIVE, DISPATCH_COUNTS].map(Op::Clear));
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
        plan.uniform(SPRAY, &self.spray);
        for buffer in self.buffers().into_iter().rev() {
            plan.storage(
                buffer,
                u64::from(self.capacity) * size_of::<Droplet>() as u64,
            );
        }
        plan.storage(OFFSETS, 4 * u64::from(self.capacity + 1));
        for (buffer, size) in [
            (ALIVE, 4),
            (DISPATCH_COUNTS, 12),
            (DRAW_COUNTS, 16),
            (STALE, 4),
            (LAUNCHED[0], 12),
            (LAUNCHED[1], 4),
        ] {
            plan.storage(buffer, size);
        }
    }

    fn pass(&self, entry: &'static str, items: u32) -> Dispatch {
        let [before, after] = self.buffers();
        Dispatch::new(Shader::new(entry, &[]), items, LANES)
            .wired(Wiring::of([("before", before), ("after", after)]))
    }

    // ANCHOR: frame
    fn step(&self, parts: &[&'static str], plan: &mut Plan) {
        let for_the_living = |entry| self.pass(entry, 0).indirect(DISPATCH_COUNTS);
        plan.work.push(Op::Clear(OFFSETS));
        plan.work.push(
            Dispatch {
                stepping: Some(0),
                ..for_the_living("fountain/step.wgsl")
            }
            .into(),
        );
        let scan = parallel::scan(plan, OFFSETS, self.capacity + 1, parts);
        plan.work.extend(scan);
        plan.work
            .push(for_the_living("fountain/compact.wgsl").into());
        plan.work
            .push(self.pass("fountain/emit.wgsl", self.spray.births).into());
        plan.work
            .push(self.pass("fountain/count.wgsl", 1).locked().into());
    }
    // ANCHOR_END: frame

    /// The picture needs none of this. It is read back only for the readout.
    fn inspect(&self, plan: &mut Plan) {
        let copies = [
            (DISPATCH_COUNTS.bytes(0, 12), LAUNCHED[0]),
            (ALIVE.bytes(0, 4), LAUNCHED[1]),
        ];
        let first_step = plan
            .work
            .iter()
            .position(|op| op.dispatch().is_some())
            .unwrap_or(0);
        plan.work.splice(
            first_step..first_step,
            copies.map(|(from, to)| Op::Copy { from, to }),
        );
        plan.inspection.extend([
            Op::Clear(STALE),
            self.pass("fountain/audit.wgsl", 0)
                .indirect(DISPATCH_COUNTS)
                .into(),
        ]);
        plan.probe(
            "counts",
            0,
            [LAUNCHED[0], LAUNCHED[1], ALIVE, STALE].map(|buffer| buffer.bytes(0, 4)),
        );
    }
}

impl Scene for Fountain {
    fn plan(&mut self, input: &Input, readings: &mut Readings) -> Vec<Plan> {
        let (settings, last) = (input.settings, self.spray);
        let (rate, lifetime) = (
            settings.number(&BIRTHS) * settings.number(&EMITTERS),
            settings.number(&LIFETIME),
        );
        let draw_params = input
            .draw_params(input.pixels.y as f32 / 2.0, 2.2 / input.size.y)
            .exposed((rate * lifetime) as u32, 0.3, 2.5);
        self.owed = self.owed.fract() + rate * input.elapsed;
        self.spray = Spray {
            pointer: input.centred_pointer(&draw_params).unwrap_or(RESTING_PLACE),
            time_step: input.elapsed as f32,
            lifetime: lifetime as f32,
            bounce: settings.float(&BOUNCE),
            emitters: settings.whole(&EMITTERS),
            births: self.owed as u32,
            first_birth: last.first_birth.wrapping_add(last.births),
            frame: last.frame + 1,
            seed: settings.whole(&SEED),
        };
        readings.report("expected", Value::Count((rate * lifetime).round() as u64));

        let (mut plan, bugs) = (
            Plan::default(),
            settings.parts(&[(INCLUSIVE, "parallel/bugs/inclusive.wgsl")]),
        );
        self.declare(rate * lifetime * 1.5, &mut plan);
        self.step(&bugs, &mut plan);
        let droplets = Batch {
            indirect: Some(DRAW_COUNTS),
            ..Batch::new(Shape::Triangles, 0..0).wired(Wiring::slot(self.buffers()[1].slot))
        };
        let batches = vec![
            droplets,
            drawing::ring(&mut plan, "fountain/mark-obstacle.wgsl", 360),
        ];
        input.draw(
            &mut plan,
            &draw_params,
            &["fountain/draw.wgsl"],
            Paint::Raster {
                trails: false,
                batches,
            },
        );
        if input.sampling && input.seen {
            self.inspect(&mut plan);
        }

        let buffers = vec![
            holding("extent", &[8u32]),
            holding("totals", &[0u32]),
            holding("values", &[1u32, 0, 1, 1, 0, 0, 1, 1]),
        ];
        let few = TraceRequest::new(
            Dispatch::new(Shader::new("parallel/scan.wgsl", &bugs), 8, 8),
            buffers,
        );
        self.replayer.plan(
            input,
            TraceRequest { width: 4, ..few },
            Elements::Integers,
            &mut plan,
            readings,
        );
        vec![plan]
    }

    fn observe(&mut self, sample: &Sample, readings: &mut Readings) {
        if sample.probe.name == replay::PROBE {
            return self.replayer.observe(sample, readings);
        }
        let [columns, stepped, alive, stale] = sample.values::<[u32; 4]>()[0];
        tally::report_grids(
            &[(
                Grid {
                    lanes: LANES,
                    columns,
                    rows: 1,
                    layers: 1,
                },
                stepped,
            )],
            readings,
        );
        for (name, count) in [("alive", alive), ("drawn", alive), ("stale", stale)] {
            readings.report(name, count);
        }
    }

    fn traced(&mut self, trace: Trace, readings: &mut Readings) {
        self.replayer.traced(trace, readings);
    }
}
