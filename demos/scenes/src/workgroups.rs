//! The attractor's physics on calm circular orbits, with every invocation and visit counted on the GPU.

use lab::control::Control;
use lab::demo::{Demo, Preset};
use lab::diagram::{Cell, CellState, Diagram, Row};
use lab::instrument::{Figure, Readout};
use lab::readings::Readings;
use lab::replay::FINDINGS;
use lab::scene::{Input, Scene};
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
        presets: &[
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
        ],
        readouts: &[
            FINDINGS,
            Readout {
                name: "counted",
                label: "counted by the shader",
            },
            Readout {
                name: "missed",
                label: "never stepped",
            },
            Readout {
                name: "repeated",
                label: "stepped more than once",
            },
            Readout {
                name: "trespassed",
                label: "stepped past the count",
            },
        ],
        diagrams: &[Figure {
            name: "dispatch",
            label: "Each row is a workgroup and each cell a lane",
            height: 230,
        }],
        panes: &[],
        // The idle tail is given room too, so that the unguarded kernel does its damage where we can count it.
        capacity: |device| device.particles_a_binding() - 65_536,
        weight: 1,
        opens: Name::new("workgroups/counted.wgsl"),
        scene: Box::new(|| Box::<Workgroups>::default()),
    }
}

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
    fn shown_groups(&self) -> impl Iterator<Item = u32> + use<> {
        let groups = self.needed.workgroups();
        let head = if groups <= 2 * GROUPS_AN_END + 1 {
            groups
        } else {
            GROUPS_AN_END
        };
        (0..head).chain(groups.saturating_sub(GROUPS_AN_END).max(head)..groups)
    }

    fn inspect(&self, plan: &mut Plan) {
        plan.inspection.push(
            Dispatch::new(
                Shader::new("workgroups/counted.wgsl", &[]).entry("audit"),
                plan.resident,
                256,
            )
            .into(),
        );
        let row_bytes = u64::from(self.needed.lanes) * 4;
        let mut spans = vec![CENSUS.bytes(0, size_of::<Census>() as u64)];
        spans.extend(
            self.shown_groups()
                .map(|group| VISITS.bytes(u64::from(group) * row_bytes, row_bytes)),
        );
        plan.probe("census", 0, spans);
    }

    fn cell(&self, group: u32, lane: u32, visits: u32) -> Cell {
        let Grid { lanes, columns, .. } = self.launched;
        let index = group * lanes + lane;
        let (state, outcome) = match (index < self.count, visits) {
            (true, 0) => (CellState::Missed, "was never stepped".to_owned()),
            (true, 1) => (CellState::Busy, "was stepped once".to_owned()),
            (true, _) => (
                CellState::Wrong,
                format!("was stepped {} times", grouped(visits.into())),
            ),
            (false, 0) => (CellState::Idle, "is past the count: idle".to_owned()),
            (false, _) => (
                CellState::Wrong,
                "is past the count, and was stepped".to_owned(),
            ),
        };
        let ids = if group < self.launched.workgroups() {
            let (x, y) = (group % columns, group / columns);
            format!(
                "workgroup ({x}, {y}), local id {lane}, global id ({}, {y})",
                x * lanes + lane
            )
        } else {
            "never launched".to_owned()
        };
        Cell {
            state,
            detail: format!("{ids}: index {index} {outcome}"),
        }
    }

    fn diagram(&self, visits: &[u32]) -> Diagram {
        let mut rows = Vec::new();
        let mut expected = 0;
        for (group, visits) in self
            .shown_groups()
            .zip(visits.chunks(self.needed.lanes as usize))
        {
            if group > expected {
                rows.push(Row {
                    label: format!("{} more groups", grouped((group - expected).into())),
                    cells: Vec::new(),
                });
            }
            let cells = (0..)
                .zip(visits)
                .map(|(lane, &visits)| self.cell(group, lane, visits))
                .collect();
            rows.push(Row {
                label: grouped(group.into()),
                cells,
            });
            expected = group + 1;
        }
        Diagram::Cells(rows)
    }
}

impl Scene for Workgroups {
    fn plan(&mut self, input: &Input, readings: &mut Readings) -> Vec<Plan> {
        let settings = input.settings;
        let bugs = settings.parts(&[
            (NO_GUARD, "workgroups/bugs/unguarded.wgsl"),
            (LOCAL_ID, "workgroups/bugs/local-id.wgsl"),
        ]);
        let shader = Shader::new("workgroups/counted.wgsl", &bugs);
        let (count, lanes) = (
            settings.whole(&COUNT),
            input.edits.lanes(&shader, settings.whole(&WORKGROUP_SIZE)),
        );
        let needed = Grid::covering(count, lanes);
        // ANCHOR: round_down
        let rounded_down = Grid::folded(count / lanes, lanes);
        // ANCHOR_END: round_down
        let resident = needed.invocations() as u32;

        let mut plan = Plan {
            resident,
            ..Plan::default()
        };
        plan.storage(PARTICLES, Particle::bytes(resident));
        plan.storage(VISITS, u64::from(resident) * 4);
        plan.storage(CENSUS, size_of::<Census>() as u64);
        // Neighbouring groups share a colour once they would be too thin to see.
        plan.uniform(
            ROLL,
            &Roll {
                count,
                band: lanes * needed.workgroups().div_ceil(12),
            },
        );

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
        plan.uniform(PARAMS, &params);
        // A change of settings starts the spiral afresh. An edited workgroup size keeps the particles.
        let seeded = self.needed.invocations() as u32;
        let first = if input.changed { 0 } else { seeded };
        if resident != seeded && first < resident {
            Seeding {
                first,
                end: resident,
                capacity: resident,
                seed: settings.whole(&SEED),
            }
            .plan(&mut plan);
        }
        let launched = match (settings.is_on(&GROUP_EACH), settings.is_on(&ROUND_DOWN)) {
            // Past one row of groups it would stall a slow device, and the point is made by then.
            (true, _) if count <= MOST_GROUPS => Grid::folded(count, lanes),
            (_, true) => rounded_down,
            _ => needed,
        };
        *self = Self {
            count,
            needed,
            launched,
            ..*self
        };
        if input.changed {
            self.refusing = settings.is_on(&CUBE);
            if !self.refusing {
                readings.report(FINDINGS.name, 0);
            }
            let cube = Dispatch::new(Shader::new("workgroups/bugs/cube.wgsl", &[]), 1, 1);
            readings.trace_request = self.refusing.then(|| TraceRequest {
                refused: true,
                ..TraceRequest::new(cube, Vec::new())
            });
        }

        let step = Dispatch {
            grid: self.launched,
            ..Dispatch::stepping(shader, count, lanes)
        };
        plan.work
            .extend([Op::Clear(CENSUS), Op::Clear(VISITS), step.into()]);

        let shape = if resident > input.device.most_rasterised() {
            Shape::Points
        } else {
            Shape::Sprites
        };
        input.draw(
            &mut plan,
            &draw_params,
            &["workgroups/draw.wgsl", "draw/tint-rgb.wgsl"],
            Paint::plain(shape, resident),
        );
        if input.samples(&["counted", "missed", "repeated", "trespassed", "dispatch"]) {
            self.inspect(&mut plan);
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
        readings.show(
            "dispatch",
            self.diagram(&bytemuck::pod_collect_to_vec(visits)),
        );
    }
}
