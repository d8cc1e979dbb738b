//! A field of particles carried by two crossing waves, leaving trails.

pub mod chunks;
mod cohort_error;
pub mod cohorts;
pub mod command;
pub mod controls;
mod coverage;
pub mod drawing;
mod edge_histogram;
pub mod field;
mod kernel;
mod rotation;
mod trails;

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

use cohort_error::CohortError;
use cohorts::Cohorts;
use command::Command;
use controls::*;
use coverage::Coverage;
use edge_histogram::EdgeHistogram;
use field::Field;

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

const READOUTS: &[Readout] = &[
    Readout::new("cohorts", "cohorts (step / draw)"),
    Readout::new("chunks", "chunks"),
    Readout::new("crowding", "the even share in the fullest column"),
    Readout::new("covered", "of the picture has particles"),
    Readout::new("error", "from a full update"),
    Readout::new("pace", "of its distance"),
    Readout::new("blocks", "blocks of 128 bytes touched"),
];

const DIAGRAMS: &[Figure] = &[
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
        readouts: READOUTS,
        diagrams: DIAGRAMS,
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
    cohort_error: CohortError,
    coverage: Coverage,
    edge: EdgeHistogram,
}

impl Scene for Flow {
    fn plan(&mut self, input: &Input, readings: &mut Readings) -> Vec<Plan> {
        let (mut plan, command) = self.field.plan(input, readings);
        if input.samples(&["command"]) {
            let words = Word::all(&Command::TWIN.record(), 0, bytemuck::bytes_of(&command));
            readings.show("command", Diagram::Words(words));
        }
        if input.samples(&["rotation"]) {
            let count = input.settings.whole(&COUNT);
            readings.show("rotation", rotation::diagram(Cohorts::new(input), count));
        }
        if input.shows(&["crowding", "edge"]) {
            self.edge.plan(input, &command, &mut plan);
        }
        if input.samples(&["covered"]) {
            self.coverage.plan(input, &command, &mut plan);
        }
        if input.shows(&["error", "pace"]) {
            self.cohort_error.plan(input, command, &mut plan);
        }
        vec![plan]
    }

    fn observe(&mut self, sample: &Sample, readings: &mut Readings) {
        match sample.probe.name.as_str() {
            edge_histogram::PROBE => self.edge.observe(sample, readings),
            coverage::PROBE => self.coverage.observe(sample, readings),
            _ => self.cohort_error.observe(sample, readings),
        }
    }

    fn lag(&self, settings: &Settings, instruments: &[&str]) -> Lag {
        let mut lag = field::lag(settings);
        if any_shown(instruments, &["error", "pace"]) {
            lag.figures = cohort_error::LAG;
        }
        lag
    }

    /// Snapping merges particles for good, so bands made at one speed would stay at any other.
    fn restarts_for(&self, before: &Settings, after: &Settings) -> bool {
        after.is_on(&SNAP)
            && after.is_chosen(&EDGE, "wrap")
            && before.number(&SPEED) != after.number(&SPEED)
    }

    fn sharpest(&self, settings: &Settings) -> f32 {
        drawing::sharpest(settings)
    }
}
