//! The attractor's physics on calm orbits, with every invocation and visit counted on the GPU.

use lab::control::Control;
use lab::demo::{Demo, Preset};
use lab::diagram::{Cell, CellState, Diagram, Row};
use lab::instrument::{Figure, Readout};
use lab::readings::Readings;
use lab::replay::FINDINGS;
use lab::scene::{Input, Scene};
use lab::settings::Settings;
use lab::standard::{self, COUNT, SEED};
use plan::grid::MOST_GROUPS;
use plan::picture::{Paint, Shape};
use plan::trace::{Trace, TraceRequest};
use plan::{BufferId, Dispatch, Grid, Op, PARTICLES, Particle, Plan, Sample, gpu_struct};
use text::Name;
use text::number::grouped;
use wgsl::Shader;

use crate::attractor::{ATTRACTION, PARAMS, Params, SPEED, Seeding, WORKGROUP_SIZE};

const ROUND_DOWN: Control = Control::bug("round-down", "Round the group count down");
const NO_GUARD: Control = Control::bug("no-guard", "Leave out the guard");
const LOCAL_ID: Control = Control::bug("local-id", "Use the local id as the index");
const GROUP_EACH: Control =
    Control::bug("group-each", "Dispatch the particle count (up to 65,535)");
const CUBE: Control = Control::bug("cube", "Ask for groups of 8 × 8 × 8");

const PRESETS: &[Preset] = &[
    Preset {
        label: "Exact fit",
        query: "count=256&workgroup-size=64",
    },
    Preset {
        label: "One too many",
        query: "count=257&workgroup-size=64",
    },
    Preset {
        label: "Groups of one",
        query: "count=200&workgroup-size=1",
    },
    Preset {
        label: "A crowd",
        query: "count=100000&workgroup-size=64",
    },
    Preset {
        label: "Folded",
        query: "count=262145&workgroup-size=4",
    },
];

const READOUTS: &[Readout] = &[
    FINDINGS,
    Readout::new("counted", "counted by the shader"),
    Readout::new("missed", "never stepped"),
    Readout::new("repeated", "stepped more than once"),
    Readout::new("trespassed", "stepped past the count"),
];

const DIAGRAMS: &[Figure] = &[Figure {
    name: "dispatch",
    label: "Each row is a workgroup and each cell a lane",
    height: 230,
}];

pub fn demo() -> Demo {
    Demo {
        name: Name::new("workgroups"),
        summary: "Orbits coloured by workgroup, with invocations counted by the shader".to_owned(),
        controls: vec![
            standard::count(8_000_000.0, 200.0),
            WORKGROUP_SIZE,
            SPEED.starting_at(0.5),
            SEED,
            ROUND_DOWN,
            NO_GUARD,
            LOCAL_ID,
            GROUP_EACH,
            CUBE,
        ],
        presets: PRESETS,
        readouts: READOUTS,
        diagrams: DIAGRAMS,
        panes: &[],
        // The idle tail has room too, so that an unguarded kernel's damage can be counted.
        capacity: |device| device.particles_a_binding() - 65_536,
        weight: 1,
        opens: Name::new(KERNELS),
        scene: Box::new(|| Box::<Workgroups>::default()),
    }
}

const KERNELS: &str = "workgroups/counted.wgsl";
const CENSUS: BufferId = BufferId::named("census");
const VISITS: BufferId = BufferId::named("visits");
const ROLL: BufferId = BufferId::named("roll");
/// The diagram shows this many groups from each end of the dispatch.
const GROUPS_AN_END: u32 = 3;

gpu_struct! {
    pub struct Census {
        pub invocations: u32,
        pub missed: u32,
        pub repeated: u32,
        pub trespassed: u32,
    }
}

gpu_struct! {
    pub struct Roll {
        pub count: u32,
        pub band: u32,
    }
}

#[derive(Default)]
struct Workgroups {
    count: u32,
    /// The dispatch that the count needs, and the one that ran.
    needed: Grid,
    launched: Grid,
    /// Whether the checker has been given the oversized kernel.
    refusing: bool,
}

impl Workgroups {
    /// A change of settings starts the spiral afresh. An edited workgroup size keeps the particles.
    fn seed(&self, input: &Input, resident: u32, plan: &mut Plan) {
        let seeded = self.needed.invocations() as u32;
        let first = if input.changed { 0 } else { seeded };
        if resident != seeded && first < resident {
            let seeding = Seeding {
                first,
                end: resident,
                capacity: resident,
                seed: input.settings.whole(&SEED),
            };
            seeding.plan(plan);
        }
    }

    /// No device would compile the oversized kernel, so it goes to the checker, which says why.
    fn check_cube(&mut self, settings: &Settings, readings: &mut Readings) {
        self.refusing = settings.is_on(&CUBE);
        if self.refusing {
            let cube = Dispatch::new(Shader::new("workgroups/bugs/cube.wgsl", &[]), 1, 1);
            let mut request = TraceRequest::new(cube, Vec::new());
            request.refused = true;
            readings.trace_request = Some(request);
        } else {
            readings.report(FINDINGS.name, 0);
            readings.trace_request = None;
        }
    }

    fn measure(&self, plan: &mut Plan) {
        let audit = Shader::new(KERNELS, &[]).entry("audit");
        plan.inspect(Dispatch::new(audit, plan.resident, 256));
        let row_bytes = u64::from(self.needed.lanes) * 4;
        let mut spans = vec![CENSUS.bytes(0, size_of::<Census>() as u64)];
        for group in self.shown_groups() {
            spans.push(VISITS.bytes(u64::from(group) * row_bytes, row_bytes));
        }
        plan.probe("census", 0, spans);
    }

    /// A few from each end, or all of them if that would leave out no more than one.
    fn shown_groups(&self) -> Vec<u32> {
        let groups = self.needed.workgroups();
        if groups <= 2 * GROUPS_AN_END + 1 {
            return (0..groups).collect();
        }
        (0..GROUPS_AN_END)
            .chain(groups - GROUPS_AN_END..groups)
            .collect()
    }

    fn diagram(&self, visits: &[u32]) -> Diagram {
        let visits_by_group = visits.chunks(self.needed.lanes as usize);
        let mut rows = Vec::new();
        let mut next_group = 0;
        for (group, visits) in self.shown_groups().into_iter().zip(visits_by_group) {
            if group > next_group {
                rows.push(Row {
                    label: format!("{} more groups", grouped((group - next_group).into())),
                    cells: Vec::new(),
                });
            }
            let cell = |(lane, &visits)| self.cell(group, lane, visits);
            rows.push(Row {
                label: grouped(group.into()),
                cells: (0..).zip(visits).map(cell).collect(),
            });
            next_group = group + 1;
        }
        Diagram::Cells(rows)
    }

    fn cell(&self, group: u32, lane: u32, visits: u32) -> Cell {
        let Grid { lanes, columns, .. } = self.launched;
        let index = group * lanes + lane;
        let repeatedly = format!("was stepped {} times", grouped(visits.into()));
        let (state, outcome) = match (index < self.count, visits) {
            (true, 0) => (CellState::Missed, "was never stepped"),
            (true, 1) => (CellState::Busy, "was stepped once"),
            (true, _) => (CellState::Wrong, repeatedly.as_str()),
            (false, 0) => (CellState::Idle, "is past the count: idle"),
            (false, _) => (CellState::Wrong, "is past the count, and was stepped"),
        };
        let ids = if group < self.launched.workgroups() {
            let x = group % columns;
            let y = group / columns;
            let global_x = x * lanes + lane;
            format!("workgroup ({x}, {y}), local id {lane}, global id ({global_x}, {y})")
        } else {
            "never launched".to_owned()
        };
        Cell {
            state,
            detail: format!("{ids}: index {index} {outcome}"),
        }
    }
}

/// The dispatch that runs, which a bug may make the wrong size.
fn launched_grid(settings: &Settings, count: u32, lanes: u32) -> Grid {
    // Past one row of groups this would stall a slow device, and the point is made by then.
    if settings.is_on(&GROUP_EACH) && count <= MOST_GROUPS {
        return Grid::folded(count, lanes);
    }
    // ANCHOR: round_down
    let rounded_down = Grid::folded(count / lanes, lanes);
    // ANCHOR_END: round_down
    if settings.is_on(&ROUND_DOWN) {
        rounded_down
    } else {
        Grid::covering(count, lanes)
    }
}

impl Scene for Workgroups {
    fn plan(&mut self, input: &Input, readings: &mut Readings) -> Vec<Plan> {
        let settings = input.settings;
        let bugs = settings.parts(&[
            (NO_GUARD, "workgroups/bugs/unguarded.wgsl"),
            (LOCAL_ID, "workgroups/bugs/local-id.wgsl"),
        ]);
        let shader = Shader::new(KERNELS, &bugs);
        let count = settings.whole(&COUNT);
        let lanes = input.edits.lanes(&shader, settings.whole(&WORKGROUP_SIZE));
        let needed = Grid::covering(count, lanes);
        let resident = needed.invocations() as u32;

        let radius = (0.55 / (resident as f32).sqrt()).min(0.06);
        let draw_params = input
            .draw_params(input.pixels.min_element() as f32 / 2.4, radius)
            .exposed(resident, 0.5, 5.0);
        let params = Params {
            attractor: input.centred_pointer(&draw_params).unwrap_or_default(),
            time_step: (input.elapsed * settings.number(&SPEED)) as f32,
            attraction: settings.float(&ATTRACTION),
            damping: 1.0,
            count,
            ..Params::default()
        };
        // Neighbouring groups share a colour once they would be too thin to see.
        let band = lanes * needed.workgroups().div_ceil(12);

        let mut plan = Plan {
            resident,
            ..Plan::default()
        };
        plan.storage(PARTICLES, Particle::bytes(resident));
        plan.storage(VISITS, u64::from(resident) * 4);
        plan.storage(CENSUS, size_of::<Census>() as u64);
        plan.uniform(ROLL, &Roll { count, band });
        plan.uniform(PARAMS, &params);
        self.seed(input, resident, &mut plan);
        self.count = count;
        self.needed = needed;
        self.launched = launched_grid(settings, count, lanes);

        plan.push(Op::Clear(CENSUS));
        plan.push(Op::Clear(VISITS));
        plan.push(Dispatch {
            grid: self.launched,
            ..Dispatch::stepping(shader, count, lanes)
        });

        let shape = if resident > input.device.most_rasterised() {
            Shape::Points
        } else {
            Shape::Sprites
        };
        let parts = ["workgroups/draw.wgsl", "draw/tint-rgb.wgsl"];
        input.draw(
            &mut plan,
            &draw_params,
            &parts,
            Paint::plain(shape, resident),
        );

        if input.samples(&["counted", "missed", "repeated", "trespassed", "dispatch"]) {
            self.measure(&mut plan);
        }
        if input.changed {
            self.check_cube(settings, readings);
        }
        vec![plan]
    }

    fn traced(&mut self, trace: Trace, readings: &mut Readings) {
        if self.refusing {
            readings.report(FINDINGS.name, trace.findings.len() as u32);
        }
    }

    fn observe(&mut self, sample: &Sample, readings: &mut Readings) {
        let (census, visits) = sample.bytes.split_at(size_of::<Census>());
        let census: Census = bytemuck::pod_read_unaligned(census);
        readings.report("counted", census.invocations);
        readings.report("missed", census.missed);
        readings.report("repeated", census.repeated);
        readings.report("trespassed", census.trespassed);
        let visits: Vec<u32> = bytemuck::pod_collect_to_vec(visits);
        readings.show("dispatch", self.diagram(&visits));
    }
}
