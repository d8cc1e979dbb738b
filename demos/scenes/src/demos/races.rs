//! The attractor drawn by splatting, and one counter that every invocation adds to.

use super::attractor::{
    self, ATTRACTION, Attractor, BRIGHTNESS, DAMPING, DRAWING, MERGE, PLAIN_ADD, SIZE, SWIRL,
};
use crate::board::{Board, Value};
use crate::demo::{self, COUNT, Demo, HEAD_START, Readout, SEED};
use crate::device::Device;
use crate::parallel;
use crate::plan::{BufferId, Dispatch, Op, Plan, Sample, Wiring};
use crate::rehearsal::{
    self, Elements, FINDINGS, INTERPRETED, MOVES, ON_DEVICE, Rehearsal, SCHEDULE, TRACE, Theatre,
    Trace, holding,
};
use crate::scene::{Input, Scene};
use crate::shader::Shader;
use crate::shaders;

pub static DEMO: Demo = Demo {
    name: "races",
    summary: "Many invocations adding to one counter, and to one pixel",
    controls: &[
        demo::count(16_000_000.0, 400_000.0),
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
    opens: &shaders::RACES_COUNT,
    scene: || Box::<Races>::default(),
};

const COUNTER: BufferId = BufferId::named("counter");

#[derive(Default)]
struct Races {
    field: Attractor,
    theatre: Theatre,
}

impl Scene for Races {
    fn plan(&mut self, input: &Input, board: &mut Board) -> Vec<Plan> {
        let mut plans = self.field.plan(input, board);
        let (plan, count) = (&mut plans[0], input.settings.whole(&COUNT));
        let shader = Shader::new(
            &shaders::RACES_COUNT,
            &input
                .settings
                .parts(&[(PLAIN_ADD, &shaders::RACES_BUGS_PLAIN_COUNT)]),
        );

        let wiring = Wiring::of([parallel::extent(plan, "extent", 0, count)]);
        plan.storage(COUNTER, 4);
        if input.samples(&["counter", "lost"]) {
            plan.inspection.extend([
                Op::Clear(COUNTER),
                Dispatch::helping(shader.clone(), count, 64)
                    .wired(wiring)
                    .into(),
            ]);
            plan.probe("counter", count, [COUNTER.bytes(0, 4)]);
        }
        let few = Rehearsal::new(
            Dispatch::helping(shader, 8, 4),
            vec![holding("extent", &[8u32]), holding("counter", &[0u32])],
        );
        self.theatre.plan(
            input,
            Rehearsal { width: 1, ..few },
            Elements::Integers,
            plan,
            board,
        );
        plans
    }

    fn observe(&mut self, sample: &Sample, board: &mut Board) {
        if sample.probe.name == rehearsal::PROBE {
            return self.theatre.observe(sample, board);
        }
        let (counted, count) = (sample.values::<u32>()[0], f64::from(sample.probe.tag));
        board.report("counter", counted);
        board.report("lost", Value::percent(count - f64::from(counted), count));
    }

    fn rehearsed(&mut self, trace: Trace, board: &mut Board) {
        self.theatre.rehearsed(trace, board);
    }
}
