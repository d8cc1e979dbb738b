//! Particle Life: species that attract and repel one another, found through a grid.

mod checkpoint;
pub mod controls;
pub mod drawing;
mod forces;
mod step;
pub mod world;

use glam::Vec2;
use lab::demo::Demo;
use lab::instrument::Readout;
use lab::readings::{Readings, Value};
use lab::scene::{Input, Lag, Scene, any_shown};
use lab::settings::Settings;
use lab::standard::{COUNT, SEED};
use plan::{BufferId, Dispatch, PARTICLES, Particle, Plan, Sample, Tier, Upload};
use text::Name;
use wgsl::Shader;

use checkpoint::{Checkpoints, Moment};
use drawing::Drawing;
use step::Step;
use world::{Arranging, World};

pub fn demo() -> Demo {
    Demo {
        name: Name::new("life"),
        summary: "Particle Life: species that attract and repel their neighbours".to_owned(),
        controls: controls::all(),
        presets: controls::PRESETS,
        readouts: &[
            Readout {
                name: "cells",
                label: "cells",
            },
            Readout {
                name: "tested",
                label: "pairs tested a particle",
            },
            Readout {
                name: "all-pairs",
                label: "without a grid",
            },
            Readout {
                name: "wrong-forces",
                label: "of forces wrong",
            },
            Readout {
                name: "lines",
                label: "lines",
            },
            Readout {
                name: "long-lines",
                label: "across the screen",
            },
            Readout {
                name: "ghost-gap",
                label: "from a particle to its last ghost",
            },
            Readout {
                name: "age",
                label: "old",
            },
            Readout {
                name: "checkpoint",
                label: "bytes in a checkpoint",
            },
            Readout {
                name: "zoom",
                label: "the canvas's width in the world",
            },
        ],
        diagrams: &[],
        panes: &[],
        capacity: |device| match (device.tier, device.software) {
            (Tier::WebGpu, false) => device.particles_a_binding() - MOST_SPAWNED,
            (Tier::WebGpu, true) => 50_000,
            _ => 20_000,
        },
        weight: 25,
        opens: Name::new("life/physics.wgsl"),
        scene: Box::new(|| Box::<Life>::default()),
    }
}

const WORLD: BufferId = BufferId::named("world");
const SORTED: BufferId = BufferId::named("sorted");
const SPAWNED_A_CLICK: u32 = 120;
const MOST_SPAWNED: u32 = 50 * SPAWNED_A_CLICK;

#[derive(Default)]
struct Life {
    now: Moment,
    /// The part of a tick that is owed, which may be negative.
    owed: f64,
    drawing: Drawing,
    checkpoints: Checkpoints,
    resuming: bool,
}

impl Life {
    /// Puts the checkpoint back on a device that holds nothing.
    fn restore(&mut self, scattered: u32, plan: &mut Plan) {
        let Some(checkpoint) = &mut self.checkpoints.saved else {
            return;
        };
        if scattered < checkpoint.moment.world.count - checkpoint.moment.spawned {
            checkpoint.thin_to(scattered);
        }
        plan.uploads.push(Upload {
            buffer: PARTICLES,
            bytes: bytemuck::cast_slice(&checkpoint.particles).to_vec(),
        });
        self.now = checkpoint.moment;
    }

    /// Follows the settings, the canvas and any click. Returns whether the particles must be sorted again.
    fn arrange(&mut self, input: &Input, plan: &mut Plan) -> bool {
        let (before, scattered) = (self.now.world, input.settings.whole(&COUNT));
        let click = input.click.filter(|_| {
            self.now.spawned < MOST_SPAWNED && before.count == scattered + self.now.spawned
        });
        self.now.spawned += if click.is_some() { SPAWNED_A_CLICK } else { 0 };
        let world = World::new(input, scattered, scattered + self.now.spawned);
        self.now.world = world;

        let attractions: Vec<f32> = input
            .settings
            .cells()
            .map(|cell| input.settings.float(cell))
            .collect();
        plan.uniform(WORLD, &world);
        plan.table(BufferId::named("attractions"), &attractions);
        [PARTICLES, SORTED]
            .into_iter()
            .for_each(|buffer| plan.storage(buffer, Particle::bytes(world.count)));
        plan.resident = world.count;
        plan.population.locate = Some(Shader::new("life/locate.wgsl", &[]));
        if world.count > before.count || world.size != before.size {
            let arranging = Arranging {
                stretch: if before.count == 0 {
                    Vec2::ONE
                } else {
                    world.size / before.size
                },
                centre: click.unwrap_or_default() / input.size * world.size,
                spread: click.map_or(0.0, |_| world.radius),
                first_new: before.count,
                seed: input.settings.whole(&SEED),
                _padding: 0,
            };
            plan.uniform(BufferId::named("arranging"), &arranging);
            plan.work.push(
                Dispatch::new(Shader::new("life/arrange.wgsl", &[]), world.count, 256).into(),
            );
        }
        world != before
    }
}

impl Scene for Life {
    fn plan(&mut self, input: &Input, readings: &mut Readings) -> Vec<Plan> {
        let (mut plan, resuming) = (Plan::default(), std::mem::take(&mut self.resuming));
        if resuming {
            self.restore(input.settings.whole(&COUNT), &mut plan);
        }
        let rearranged = self.arrange(input, &mut plan) || resuming;
        let world = self.now.world;
        let step = Step::plan(input, &world, rearranged, &mut plan);

        // Whole ticks keep a run repeatable. A slow device gets one a frame, so that it cannot fall further behind.
        self.owed += input.elapsed * 60.0;
        let most = if input.device.software { 1 } else { 3 };
        let ticks = if input.elapsed > 0.0 {
            (self.owed.round() as u32).min(most)
        } else {
            0
        };
        self.owed = (self.owed - f64::from(ticks)).min(0.5);
        self.drawing
            .remember(input, &world, rearranged, ticks, &mut plan);

        forces::declare(&world, &mut plan);
        for remaining in (0..ticks * world::steps_a_tick(input)).rev() {
            if remaining == 0 {
                forces::check(input, &world, &mut plan);
            }
            plan.work.extend(step.work(remaining == 0));
            self.now.age += f64::from(world.time_step);
        }
        if rearranged && ticks == 0 {
            lab::tally::report_grids(&[Default::default()], readings);
        }

        self.drawing.plan(input, &world, &mut plan, readings);
        if input.seen && !input.passing {
            self.checkpoints.plan(input, self.now, &mut plan);
        } else {
            self.checkpoints.forget_snapshot();
        }
        readings.report("checkpoint", Value::Count(Particle::bytes(world.count)));
        readings.report("cells", world.cells.element_product());
        readings.report("all-pairs", world.count);
        readings.report("age", Value::measure(self.now.age, 1, " s"));
        readings.report(
            "zoom",
            Value::ratio(world.size.x.into(), input.size.x.into()),
        );
        vec![plan]
    }

    fn observe(&mut self, sample: &Sample, readings: &mut Readings) {
        match sample.probe.name.as_str() {
            checkpoint::PROBE => self.checkpoints.observe(sample),
            forces::PROBE => forces::observe(sample, readings),
            _ => drawing::observe(sample, &self.now.world, readings),
        }
    }

    fn lag(&self, _: &Settings, instruments: &[&str]) -> Lag {
        // Forces are counted as a step finds them.
        let figures = any_shown(instruments, &["tested", "wrong-forces"]).into();
        Lag {
            figures,
            picture: drawing::GHOST_LIGHT.len() as u32,
        }
    }

    fn resume(&mut self) -> bool {
        self.checkpoints.forget_snapshot();
        self.resuming = self.checkpoints.saved.is_some();
        self.resuming
    }
}
