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
use lab::standard::{self, COUNT, HEAD_START, SEED};
use plan::picture::Paint;
use plan::trace::{Trace, TraceRequest};
use plan::{BufferId, Device, Dispatch, PARTICLES, Particle, Plan, Sample};
use text::Name;
use text::number::fixed;
use wgsl::Shader;

use super::attractor::{self, ATTRACTION, Attractor, DAMPING, SIZE, SWIRL};
use crate::parallel;

const ONE_BARRIER: Control = Control::bug("one-barrier", "One barrier a loop");
const ACROSS_GROUPS: Control = Control::bug("across-groups", "Wait for other groups at a barrier");
const EARLY_RETURN: Control = Control::bug("early-return", "Return before the barrier");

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
        readouts: &[
            Readout {
                name: "centre",
                label: "centre",
            },
            Readout {
                name: "energy",
                label: "mean energy",
            },
            Readout {
                name: "summed",
                label: "particles in the sum",
            },
            Readout {
                name: "drift",
                label: "from the energy that the CPU finds",
            },
            Readout {
                name: "levels",
                label: "in the chain of dispatches",
            },
            INTERPRETED,
            ON_DEVICE,
            FINDINGS,
        ],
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
        let (settings, count) = (input.settings, input.settings.whole(&COUNT));
        let mut plans = vec![self.field.plan_drawn(input, "sprites")];
        let plan = &mut plans[0];
        let mut bugs = settings.parts(&[
            (ONE_BARRIER, "parallel/bugs/one-barrier.wgsl"),
            (ACROSS_GROUPS, "parallel/bugs/across-groups.wgsl"),
        ]);
        if input.seen {
            let (mut work, mut sums) = parallel::reduce(plan, count, "reduction/term.wgsl", &bugs);
            if settings.is_on(&ACROSS_GROUPS) {
                work.truncate(2);
                sums = sums.in_slot(0);
            }
            readings.report(
                "levels",
                work.iter().filter_map(|op| op.dispatch()).count() as u32,
            );
            plan.work.extend(work);
            mark_centre(plan, sums);
            if input.samples(&["centre", "energy", "summed", "drift"]) {
                let mut spans = vec![sums.bytes(0, 16)];
                spans.extend(
                    input
                        .shows(&["drift"])
                        .then(|| PARTICLES.bytes(0, Particle::bytes(count))),
                );
                plan.probe("sums", 0, spans);
            }
        }

        // A browser refuses this one, so the field keeps its sound kernel and only the interpreter runs it.
        bugs.extend(settings.parts(&[(EARLY_RETURN, "parallel/bugs/early-return.wgsl")]));
        let terms: Vec<[f32; 4]> = (1..=7u8).map(|term| [term.into(), 0.0, 0.0, 0.0]).collect();
        let buffers = vec![
            holding("extent", &[7u32]),
            holding("terms", &terms),
            holding("sums", &[0u32; 8]),
        ];
        let few = TraceRequest::new(
            Dispatch::new(Shader::new("parallel/reduce.wgsl", &bugs), 7, 4),
            buffers,
        );
        self.replayer.plan(
            input,
            TraceRequest {
                refused: settings.is_on(&EARLY_RETURN),
                ..few
            },
            Elements::Vectors,
            plan,
            readings,
        );
        plans
    }

    fn observe(&mut self, sample: &Sample, readings: &mut Readings) {
        if sample.probe.name == replay::PROBE {
            return self.replayer.observe(sample, readings);
        }
        let records = sample.values::<[f32; 4]>();
        let [x, y, energy, count] = records[0].map(f64::from);
        readings.report(
            "centre",
            Value::Text(format!(
                "({}, {})",
                fixed(x / count, 2),
                fixed(y / count, 2)
            )),
        );
        readings.report("energy", Value::measure(energy / count, 3, ""));
        readings.report("summed", count as u32);
        if records.len() > 1 {
            let true_energy: f64 = records[1..]
                .iter()
                .map(|&[.., vx, vy]| 0.5 * f64::from(vx * vx + vy * vy))
                .sum();
            readings.report(
                "drift",
                Value::percent((energy - true_energy).abs(), true_energy),
            );
        }
    }

    fn traced(&mut self, trace: Trace, readings: &mut Readings) {
        self.replayer.traced(trace, readings);
    }
}

fn mark_centre(plan: &mut Plan, sums: BufferId) {
    let mut ring = drawing::ring(plan, "reduction/mark-centre.wgsl", 48);
    ring.wiring = ring.wiring.and("sums", sums);
    if let Some(Paint::Raster { batches, .. }) =
        plan.picture.as_mut().map(|picture| &mut picture.paint)
    {
        batches.push(ring);
    }
}
