//! Particle Life: species that attract and repel one another, found through a grid.

mod checkpoint;
pub mod controls;
mod drawing;
mod forces;
mod ghosts;
pub mod lines;
mod step;
pub mod world;

use glam::Vec2;
use lab::demo::Demo;
use lab::instrument::Readout;
use lab::readings::{Readings, Value};
use lab::scene::{Input, Lag, Scene, any_shown};
use lab::settings::Settings;
use lab::standard::{COUNT, SEED};
use plan::{BufferId, Device, Dispatch, PARTICLES, Particle, Plan, Sample, Tier, Upload};
use text::Name;
use wgsl::Shader;

use checkpoint::{Checkpoints, Moment};
use drawing::Drawing;
use ghosts::Ghosts;
use step::Step;
use world::{Arranging, World};

const READOUTS: &[Readout] = &[
    Readout::new("cells", "cells"),
    Readout::new("tested", "pairs tested a particle"),
    Readout::new("all-pairs", "without a grid"),
    Readout::new("wrong-forces", "of forces wrong"),
    Readout::new("lines", "lines"),
    Readout::new("long-lines", "across the screen"),
    Readout::new("ghost-gap", "from a particle to its last ghost"),
    Readout::new("age", "old"),
    Readout::new("checkpoint", "bytes in a checkpoint"),
    Readout::new("zoom", "the canvas's width in the world"),
];

pub fn demo() -> Demo {
    Demo {
        name: Name::new("life"),
        summary: "Particle Life: species that attract and repel their neighbours".to_owned(),
        controls: controls::all(),
        presets: controls::PRESETS,
        readouts: READOUTS,
        diagrams: &[],
        panes: &[],
        capacity,
        weight: 25,
        opens: Name::new("life/physics.wgsl"),
        scene: Box::new(|| Box::<Life>::default()),
    }
}

fn capacity(device: &Device) -> u32 {
    match device.tier {
        Tier::WebGpu if device.software => 50_000,
        Tier::WebGpu => device.particles_a_binding() - MOST_SPAWNED,
        _ => 20_000,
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
    ghosts: Ghosts,
    drawing: Drawing,
    checkpoints: Checkpoints,
    /// The next frame must put the checkpoint back.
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

    /// Follows the settings, the canvas and any click.
    /// Returns whether the particles must be sorted again.
    fn arrange(&mut self, input: &Input, plan: &mut Plan) -> bool {
        let settings = input.settings;
        let before = self.now.world;
        let scattered = settings.whole(&COUNT);
        // One frame can add particles in only one way.
        let is_same_count = before.count == scattered + self.now.spawned;
        let can_spawn = is_same_count && self.now.spawned < MOST_SPAWNED;
        let click = input.click.filter(|_| can_spawn);
        if click.is_some() {
            self.now.spawned += SPAWNED_A_CLICK;
        }
        let world = World::new(input, scattered, scattered + self.now.spawned);
        self.now.world = world;

        let attractions: Vec<f32> = settings.cells().map(|cell| settings.float(cell)).collect();
        plan.uniform(WORLD, &world);
        plan.table(BufferId::named("attractions"), &attractions);
        plan.storage(PARTICLES, Particle::bytes(world.count));
        plan.storage(SORTED, Particle::bytes(world.count));
        plan.resident = world.count;
        plan.population.locate = Some(Shader::new("life/locate.wgsl", &[]));

        if world.count > before.count || world.size != before.size {
            let mut arranging = Arranging {
                stretch: Vec2::ONE,
                first_new: before.count,
                seed: settings.whole(&SEED),
                ..Arranging::default()
            };
            if before.count > 0 {
                arranging.stretch = world.size / before.size;
            }
            if let Some(click) = click {
                arranging.centre = click / input.size * world.size;
                arranging.spread = world.radius;
            }
            plan.uniform(BufferId::named("arranging"), &arranging);
            let shader = Shader::new("life/arrange.wgsl", &[]);
            plan.push(Dispatch::new(shader, world.count, 256));
        }
        world != before
    }

    /// How many ticks this frame has. Whole ticks keep a run repeatable.
    fn take_ticks(&mut self, input: &Input) -> u32 {
        self.owed += input.elapsed * 60.0;
        // A slow device gets one a frame, so that it cannot fall further behind.
        let most = if input.device.software { 1 } else { 3 };
        let ticks = if input.elapsed > 0.0 {
            (self.owed.round() as u32).min(most)
        } else {
            0
        };
        self.owed = (self.owed - f64::from(ticks)).min(0.5);
        ticks
    }

    fn report(&self, input: &Input, readings: &mut Readings) {
        let world = &self.now.world;
        readings.report("checkpoint", Value::Count(Particle::bytes(world.count)));
        readings.report("cells", world.cells.element_product());
        readings.report("all-pairs", world.count);
        readings.report("age", Value::measure(self.now.age, 1, " s"));
        let zoom = Value::ratio(world.size.x.into(), input.size.x.into());
        readings.report("zoom", zoom);
    }
}

impl Scene for Life {
    fn plan(&mut self, input: &Input, readings: &mut Readings) -> Vec<Plan> {
        let mut plan = Plan::default();
        let resuming = std::mem::take(&mut self.resuming);
        if resuming {
            self.restore(input.settings.whole(&COUNT), &mut plan);
        }
        let rearranged = self.arrange(input, &mut plan) || resuming;
        let world = self.now.world;
        let step = Step::plan(input, &world, rearranged, &mut plan);
        if rearranged {
            self.ghosts.forget();
        }
        if rearranged || input.changed {
            self.drawing.forget_pairs();
        }

        let ticks = self.take_ticks(input);
        self.ghosts.remember(input, &world, ticks, &mut plan);
        forces::declare(&world, &mut plan);
        let steps = ticks * world::steps_a_tick(input);
        for number in 1..=steps {
            let is_last = number == steps;
            if is_last {
                forces::check(input, &world, &mut plan);
            }
            step.add_to(&mut plan, is_last);
            self.now.age += f64::from(world.time_step);
        }
        if rearranged && ticks == 0 {
            // The last dispatch's figures were for another world.
            lab::tally::report_grids(&[Default::default()], readings);
        }

        if input.seen {
            self.drawing
                .plan(input, &world, &self.ghosts, &mut plan, readings);
            self.ghosts.measure(input, &world, &mut plan, readings);
        }
        if input.seen && !input.passing {
            self.checkpoints.plan(input, self.now, &mut plan);
        } else {
            self.checkpoints.forget_snapshot();
        }
        self.report(input, readings);
        vec![plan]
    }

    fn observe(&mut self, sample: &Sample, readings: &mut Readings) {
        match sample.probe.name.as_str() {
            checkpoint::PROBE => self.checkpoints.observe(sample),
            forces::PROBE => forces::observe(sample, readings),
            ghosts::PROBE => ghosts::observe(sample, &self.now.world, readings),
            _ => lines::observe(sample, readings),
        }
    }

    fn lag(&self, _: &Settings, instruments: &[&str]) -> Lag {
        // Forces are counted as a step finds them.
        let figures = any_shown(instruments, &["tested", "wrong-forces"]).into();
        Lag {
            figures,
            picture: ghosts::GHOSTS_KEPT,
        }
    }

    fn resume(&mut self) -> bool {
        self.checkpoints.forget_snapshot();
        self.resuming = self.checkpoints.saved.is_some();
        self.resuming
    }
}
