//! A field of particles carried by two crossing waves, leaving trails.

pub mod chunks;
pub mod cohorts;
pub mod command;
pub mod controls;
mod coverage;
pub mod drawing;
mod edge_histogram;
pub mod field;
mod rotation;
mod twin;

use lab::demo::{Demo, Preset};
use lab::diagram::{Diagram, Word};
use lab::drawing::PALETTE;
use lab::instrument::{Figure, Readout};
use lab::pace::QUALITY;
use lab::readings::Readings;
use lab::scene::{Input, Lag, Scene, any_shown};
use lab::settings::Settings;
use lab::standard::{self, BEYOND, COUNT, HEAD_START, SEED};
use plan::{Device, Plan, Sample};
use text::Name;

use cohorts::Sharing;
use controls::*;
use coverage::Coverage;
use edge_histogram::EdgeHistogram;
use field::Field;
use twin::Twin;

pub const PRESETS: &[Preset] = &[
    Preset {
        label: "Silk",
        query: "spread=0.06&speed=2.5&gravity=1&palette=dusk",
    },
    Preset {
        label: "Threads",
        query: "spread=0&speed=2.5&gravity=1&palette=ember",
    },
    Preset {
        label: "Aurora",
        query: "spread=0.25&speed=1.5&gravity=-2&palette=aurora",
    },
    Preset {
        label: "Storm",
        query: "spread=0.12&speed=7&gravity=4&palette=dusk",
    },
];

pub fn demo() -> Demo {
    Demo {
        name: Name::new("flow"),
        summary: "Millions of particles in two crossing waves, with trails".to_owned(),
        controls: vec![
            standard::count(MOST_PARTICLES, 100_000.0),
            BEYOND,
            SPEED,
            GRAVITY,
            SPREAD,
            FADE,
            SIZE,
            CURRENT,
            EDGE,
            PADDING,
            STEP_COHORTS,
            DRAW_COHORTS,
            COHORT_ORDER,
            WORKGROUP_SIZE,
            DRAWING,
            COLOUR,
            PALETTE,
            STAGE,
            QUALITY,
            SEED,
            HEAD_START,
            SNAP,
            UNSCALED_STEP,
        ],
        presets: PRESETS,
        readouts: &[
            Readout {
                name: "cohorts",
                label: "cohorts (step / draw)",
            },
            Readout {
                name: "chunks",
                label: "chunks",
            },
            Readout {
                name: "crowding",
                label: "the even share in the fullest column",
            },
            Readout {
                name: "covered",
                label: "of the picture has particles",
            },
            Readout {
                name: "error",
                label: "from a full update",
            },
            Readout {
                name: "pace",
                label: "of its distance",
            },
            Readout {
                name: "blocks",
                label: "blocks of 128 bytes touched",
            },
        ],
        diagrams: &[
            Figure {
                name: "command",
                label: "The 64 bytes of this frame's command",
                height: 200,
            },
            Figure {
                name: "edge",
                label: "Particles in each column near the left edge",
                height: 190,
            },
            Figure {
                name: "rotation",
                label: "Each row is a frame and each cell a particle",
                height: 250,
            },
        ],
        panes: &[],
        capacity: Device::most_particles,
        weight: 1,
        opens: Name::new("flow/step.wgsl"),
        scene: Box::new(|| Box::<Flow>::default()),
    }
}

/// One field, and the instruments that watch it.
#[derive(Default)]
struct Flow {
    field: Field,
    twin: Twin,
    coverage: Coverage,
    edge: EdgeHistogram,
}

impl Scene for Flow {
    fn plan(&mut self, input: &Input, readings: &mut Readings) -> Vec<Plan> {
        let (mut plan, command) = self.field.plan(input, readings);
        if input.samples(&["command"]) {
            readings.show(
                "command",
                Diagram::Words(Word::all(
                    &command::Command::TWIN.record(),
                    0,
                    bytemuck::bytes_of(&command),
                )),
            );
        }
        if input.samples(&["rotation"]) {
            readings.show(
                "rotation",
                rotation::diagram(Sharing::new(input), input.settings.whole(&COUNT)),
            );
        }
        if input.shows(&["crowding", "edge"]) {
            self.edge.plan(input, &command, &mut plan);
        }
        if input.samples(&["covered"]) {
            self.coverage.plan(input, &command, &mut plan);
        }
        if input.shows(&["error", "pace"]) {
            self.twin.plan(input, command, &mut plan);
        }
        vec![plan]
    }

    fn observe(&mut self, sample: &Sample, readings: &mut Readings) {
        match sample.probe.name.as_str() {
            edge_histogram::PROBE => self.edge.observe(sample, readings),
            coverage::PROBE => self.coverage.observe(sample, readings),
            _ => self.twin.observe(sample, readings),
        }
    }

    fn lag(&self, settings: &Settings, instruments: &[&str]) -> Lag {
        let lag = field::lag(settings);
        let racing = any_shown(instruments, &["error", "pace"]);
        Lag {
            figures: if racing { twin::LAG } else { lag.figures },
            ..lag
        }
    }

    /// Snapping merges particles for good, so bands that were made at one speed would keep their gap at any other.
    fn restarts_for(&self, before: &Settings, after: &Settings) -> bool {
        after.is_on(&SNAP)
            && after.chosen(&EDGE) == "wrap"
            && before.number(&SPEED) != after.number(&SPEED)
    }

    fn sharpest(&self, settings: &Settings) -> f32 {
        drawing::sharpest(settings)
    }
}
