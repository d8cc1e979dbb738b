//! The attractor drawn by splatting, and one counter that every invocation adds to.

use lab::demo::Demo;
use lab::instrument::Readout;
use lab::readings::{Readings, Value};
use lab::replay::{
    self, Elements, FINDINGS, INTERPRETED, MOVES, ON_DEVICE, Replayer, SCHEDULE, TRACE, holding,
};
use lab::scene::{Input, Scene};
use lab::standard::{self, COUNT, HEAD_START, SEED};
use plan::trace::{Trace, TraceRequest};
use plan::{BufferId, Device, Dispatch, Op, Plan, Sample, Wiring};
use text::Name;
use wgsl::Shader;

use super::attractor::{
    self, ATTRACTION, Attractor, BRIGHTNESS, DAMPING, DRAWING, MERGE, PLAIN_ADD, SIZE, SWIRL,
};
use crate::parallel;

pub fn demo() -> Demo {
    Demo {
        name: Name::new("races"),
        summary: "Many invocations adding to one counter, and to one pixel".to_owned(),
        controls: vec![
            standard::count(16_000_000.0, 400_000.0),
            ATTRACTION.starting_at(1.0),
            SWIRL.starting_at(0.3),
            DAMPING.starting_at(0.99),
            SIZE.starting_at(0.001),
            BRIGHTNESS,
            DRAWING.starting_at(2.0),
            MERGE.starting_at(0.0),
            SCHEDULE,
            MOVES,
            SEED,
            HEAD_START,
            PLAIN_ADD,
        ],
        presets: attractor::PRESETS,
        readouts: &[
            Readout {
                name: "counter",
                label: "in the counter",
            },
            Readout {
                name: "lost",
                label: "of the additions lost",
            },
            INTERPRETED,
            ON_DEVICE,
            FINDINGS,
        ],
        diagrams: &[TRACE],
        panes: &[],
        capacity: Device::particles_a_binding,
        weight: 1,
        opens: Name::new("races/count.wgsl"),
        scene: Box::new(|| Box::<Races>::default()),
    }
}

const COUNTER: BufferId = BufferId::named("counter");

#[derive(Default)]
struct Races {
    field: Attractor,
    replayer: Replayer,
}

impl Scene for Races {
    fn plan(&mut self, input: &Input, readings: &mut Readings) -> Vec<Plan> {
        let mut plans = self.field.plan(input, readings);
        let (plan, count) = (&mut plans[0], input.settings.whole(&COUNT));
        let shader = Shader::new(
            "races/count.wgsl",
            &input
                .settings
                .parts(&[(PLAIN_ADD, "races/bugs/plain-count.wgsl")]),
        );

        let wiring = Wiring::of([parallel::extent(plan, "extent", 0, count)]);
        plan.storage(COUNTER, 4);
        if input.samples(&["counter", "lost"]) {
            plan.inspection.extend([
                Op::Clear(COUNTER),
                Dispatch::new(shader.clone(), count, 64)
                    .wired(wiring)
                    .into(),
            ]);
            plan.probe("counter", count, [COUNTER.bytes(0, 4)]);
        }
        let few = TraceRequest::new(
            Dispatch::new(shader, 8, 4),
            vec![holding("extent", &[8u32]), holding("counter", &[0u32])],
        );
        self.replayer.plan(
            input,
            TraceRequest { width: 1, ..few },
            Elements::Integers,
            plan,
            readings,
        );
        plans
    }

    fn observe(&mut self, sample: &Sample, readings: &mut Readings) {
        if sample.probe.name == replay::PROBE {
            return self.replayer.observe(sample, readings);
        }
        let (counted, count) = (sample.values::<u32>()[0], f64::from(sample.probe.tag));
        readings.report("counter", counted);
        readings.report("lost", Value::percent(count - f64::from(counted), count));
    }

    fn traced(&mut self, trace: Trace, readings: &mut Readings) {
        self.replayer.traced(trace, readings);
    }
}
