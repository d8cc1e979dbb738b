//! The attractor, with its centre and energy found by a reduction on every frame.

use lab::control::Control;
use lab::demo::Demo;
use lab::drawing;
use lab::instrument::Readout;
use lab::readings::{Readings, Value};
use lab::replay::{
    self, Elements, FINDINGS, INTERPRETED, MOVES, ON_DEVICE, Replayer, SCHEDULE, TRACE, holding,
};
use lab::scene::{Input, Scene};
use lab::settings::Settings;
use lab::standard::{self, COUNT, HEAD_START, SEED};
use plan::trace::{Trace, TraceRequest};
use plan::{BufferId, Device, Dispatch, Op, PARTICLES, Particle, Plan, Sample};
use text::Name;
use text::number::fixed;
use wgsl::Shader;

use crate::attractor::{self, ATTRACTION, Attractor, DAMPING, SIZE, SWIRL};
use crate::parallel;

const ONE_BARRIER: Control = Control::bug("one-barrier", "One barrier a loop");
const ACROSS_GROUPS: Control = Control::bug("across-groups", "Wait for other groups at a barrier");
const EARLY_RETURN: Control = Control::bug("early-return", "Return before the barrier");

const READOUTS: &[Readout] = &[
    Readout::new("centre", "centre"),
    Readout::new("energy", "mean energy"),
    Readout::new("summed", "particles in the sum"),
    Readout::new("drift", "from the energy that the CPU finds"),
    Readout::new("levels", "in the chain of dispatches"),
    INTERPRETED,
    ON_DEVICE,
    FINDINGS,
];

pub fn demo() -> Demo {
    Demo {
        name: Name::new("reduction"),
        summary: "A field's centre and energy, added up in workgroup memory".to_owned(),
        controls: vec![
            standard::count(1_000_000.0, 30_000.0),
            ATTRACTION.starting_at(1.0),
            SWIRL.starting_at(0.3),
            DAMPING.starting_at(0.99),
            SIZE.starting_at(0.004),
            SCHEDULE,
            MOVES,
            SEED,
            HEAD_START,
            ONE_BARRIER,
            ACROSS_GROUPS,
            EARLY_RETURN,
        ],
        presets: attractor::PRESETS,
        readouts: READOUTS,
        diagrams: &[TRACE],
        panes: &[],
        capacity: Device::particles_a_binding,
        weight: 5,
        opens: Name::new("parallel/reduce.wgsl"),
        scene: Box::new(|| Box::<Reduction>::default()),
    }
}

#[derive(Default)]
struct Reduction {
    field: Attractor,
    replayer: Replayer,
}

impl Scene for Reduction {
    fn plan(&mut self, input: &Input, readings: &mut Readings) -> Vec<Plan> {
        let mut plan = self.field.plan_drawn(input, "sprites");
        if input.seen {
            let sums = add_up(input, &mut plan, readings);
            mark_centre(sums, &mut plan);
            read_back(input, sums, &mut plan);
        }
        let request = replay_request(input.settings);
        self.replayer
            .plan(input, request, Elements::Vectors, &mut plan, readings);
        vec![plan]
    }

    fn observe(&mut self, sample: &Sample, readings: &mut Readings) {
        if sample.probe.name == replay::PROBE {
            self.replayer.observe(sample, readings);
            return;
        }
        let records = sample.values::<[f32; 4]>();
        let [x, y, energy, count] = records[0].map(f64::from);
        let centre = format!("({}, {})", fixed(x / count, 2), fixed(y / count, 2));
        readings.report("centre", Value::Text(centre));
        readings.report("energy", Value::measure(energy / count, 3, ""));
        readings.report("summed", count as u32);

        let particles = &records[1..];
        if !particles.is_empty() {
            let mut true_energy = 0.0;
            for [.., vx, vy] in particles {
                true_energy += 0.5 * f64::from(vx * vx + vy * vy);
            }
            let drift = Value::percent((energy - true_energy).abs(), true_energy);
            readings.report("drift", drift);
        }
    }

    fn traced(&mut self, trace: Trace, readings: &mut Readings) {
        self.replayer.traced(trace, readings);
    }
}

/// The bugs that a browser will compile.
fn bugs(settings: &Settings) -> Vec<&'static str> {
    settings.parts(&[
        (ONE_BARRIER, "parallel/bugs/one-barrier.wgsl"),
        (ACROSS_GROUPS, "parallel/bugs/across-groups.wgsl"),
    ])
}

/// Returns the buffer whose first element will hold the sums.
fn add_up(input: &Input, plan: &mut Plan, readings: &mut Readings) -> BufferId {
    let count = input.settings.whole(&COUNT);
    let bugs = bugs(input.settings);
    let (mut work, mut sums) = parallel::reduce(plan, count, "reduction/term.wgsl", &bugs);
    if input.settings.is_on(&ACROSS_GROUPS) {
        // This bug hopes to finish in the first level, which is a clear and a dispatch.
        work.truncate(2);
        sums = sums.in_slot(0);
    }
    let levels = work.iter().filter_map(Op::dispatch).count();
    readings.report("levels", levels as u32);
    plan.work.extend(work);
    sums
}

fn mark_centre(sums: BufferId, plan: &mut Plan) {
    let mut ring = drawing::ring(plan, "reduction/mark-centre.wgsl", 48);
    ring.wiring = ring.wiring.and("sums", sums);
    if let Some(batches) = plan.batches_mut() {
        batches.push(ring);
    }
}

/// Asks for the sums, and for every particle too if the CPU is to check them.
fn read_back(input: &Input, sums: BufferId, plan: &mut Plan) {
    if input.samples(&["centre", "energy", "summed", "drift"]) {
        let mut spans = vec![sums.bytes(0, 16)];
        if input.shows(&["drift"]) {
            let count = input.settings.whole(&COUNT);
            spans.push(PARTICLES.bytes(0, Particle::bytes(count)));
        }
        plan.probe("sums", 0, spans);
    }
}

/// Adds up 1 to 7, in two workgroups of four.
fn replay_request(settings: &Settings) -> TraceRequest {
    // A browser refuses an early return, so only the interpreter is given that bug.
    let refused = settings.is_on(&EARLY_RETURN);
    let mut bugs = bugs(settings);
    if refused {
        bugs.push("parallel/bugs/early-return.wgsl");
    }
    let terms: Vec<[f32; 4]> = (1..=7u8).map(|term| [term.into(), 0.0, 0.0, 0.0]).collect();
    let buffers = vec![
        holding("extent", &[7u32]),
        holding("terms", &terms),
        holding("sums", &[0u32; 8]),
    ];
    let dispatch = Dispatch::new(Shader::new("parallel/reduce.wgsl", &bugs), 7, 4);
    TraceRequest {
        refused,
        ..TraceRequest::new(dispatch, buffers)
    }
}
