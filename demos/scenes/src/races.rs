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

use crate::attractor::{
    self, ATTRACTION, Attractor, BRIGHTNESS, DAMPING, DRAWING, MERGE, PLAIN_ADD, SIZE, SWIRL,
};

const READOUTS: &[Readout] = &[
    Readout::new("counter", "in the counter"),
    Readout::new("lost", "of the additions lost"),
    INTERPRETED,
    ON_DEVICE,
    FINDINGS,
];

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
        readouts: READOUTS,
        diagrams: &[TRACE],
        panes: &[],
        capacity: Device::particles_a_binding,
        weight: 1,
        opens: Name::new("races/count.wgsl"),
        scene: Box::new(|| Box::<Races>::default()),
    }
}

const COUNTER: BufferId = BufferId::named("counter");
const EXTENT: BufferId = BufferId::named("extent");

#[derive(Default)]
struct Races {
    field: Attractor,
    replayer: Replayer,
}

impl Scene for Races {
    fn plan(&mut self, input: &Input, readings: &mut Readings) -> Vec<Plan> {
        let settings = input.settings;
        let count = settings.whole(&COUNT);
        let mut plan = self.field.plan_drawn(input, settings.chosen(&DRAWING));
        let bugs = settings.parts(&[(PLAIN_ADD, "races/bugs/plain-count.wgsl")]);
        let shader = Shader::new("races/count.wgsl", &bugs);

        plan.uniform(EXTENT, &count);
        plan.storage(COUNTER, 4);
        if input.samples(&["counter", "lost"]) {
            let wiring = Wiring::of([("extent", EXTENT)]);
            plan.inspect(Op::Clear(COUNTER));
            plan.inspect(Dispatch::new(shader.clone(), count, 64).wired(wiring));
            plan.probe("counter", count, [COUNTER.bytes(0, 4)]);
        }

        // The replay has eight invocations, each of which moves alone.
        let buffers = vec![holding("extent", &[8u32]), holding("counter", &[0u32])];
        let mut request = TraceRequest::new(Dispatch::new(shader, 8, 4), buffers);
        request.width = 1;
        self.replayer
            .plan(input, request, Elements::Integers, &mut plan, readings);
        vec![plan]
    }

    fn observe(&mut self, sample: &Sample, readings: &mut Readings) {
        if sample.probe.name == replay::PROBE {
            self.replayer.observe(sample, readings);
            return;
        }
        let counted = sample.values::<u32>()[0];
        let count = f64::from(sample.probe.tag);
        readings.report("counter", counted);
        readings.report("lost", Value::percent(count - f64::from(counted), count));
    }

    fn traced(&mut self, trace: Trace, readings: &mut Readings) {
        self.replayer.traced(trace, readings);
    }
}
