//! Plans one frame of one flow field.

use glam::Vec2;
use lab::readings::{Readings, Value};
use lab::scene::{Input, Lag};
use lab::settings::Settings;
use lab::standard::{COUNT, SEED};
use plan::{Cohort, Dispatch, Plan, Population, Wiring};

use super::chunks::{Chunk, Storage};
use super::cohorts::Cohorts;
use super::command::{COMMAND, Command, INITIALISE, LOOK, Look, RESIZE, Waves};
use super::controls::*;
use super::drawing::Drawing;
use super::kernel;
use super::trails::Trails;

#[derive(Default)]
pub struct Field {
    waves: Waves,
    /// The size that the positions on the GPU were made for.
    size: Option<Vec2>,
    resident: u32,
    /// Where the latest seeding began.
    first_new: u32,
    /// How many cohorts have had their turn.
    turn: u64,
    trails: Trails,
}

impl Field {
    pub fn plan(&mut self, input: &Input, readings: &mut Readings) -> (Plan, Command) {
        let settings = input.settings;
        let count = settings.whole(&COUNT);
        let cohorts = Cohorts::new(input);
        let previous_size = self.size.replace(input.size).unwrap_or(input.size);
        let mut flags = 0;
        if previous_size != input.size {
            flags |= RESIZE;
        }
        if count > self.resident {
            flags |= INITIALISE;
            self.first_new = self.resident;
            self.resident = count;
        }

        // ANCHOR: choose
        let simulated = self.waves.advance(input.elapsed, settings.number(&SPEED));
        let (cohort, frames_waited) = if flags == 0 {
            self.turn += u64::from(input.elapsed > 0.0);
            (cohorts.stepped(count, self.turn), cohorts.step)
        } else {
            // Seeding and resizing cannot wait for a particle's turn.
            (Cohort::all(self.resident), 1)
        };
        let mut time_step = simulated * f64::from(frames_waited);
        // ANCHOR_END: choose
        if settings.is_on(&UNSCALED_STEP) {
            time_step = simulated;
        }

        let fade = self.trails.next_fade(input);
        let command = Command {
            size: input.size,
            previous_size,
            pointer: input.pointer.unwrap_or_default(),
            phases: self.waves.phases(),
            time_step: time_step as f32,
            interaction: input.pointer.map_or(0.0, |_| settings.float(&GRAVITY)),
            active_count: count,
            update_count: cohort.count,
            trail_alpha: fade.alpha,
            flags,
            stride: cohort.stride,
            offset: cohort.offset,
        };
        let look = self.look(settings, cohorts);

        let mut plan = Plan::default();
        plan.uniform(COMMAND, &command);
        plan.uniform(LOOK, &look);
        let storage = Storage::new(input);
        let chunks = storage.declare(self.resident, &mut plan);
        plan.population = Population {
            count: Some(count),
            chunk_length: storage.longest,
            cohort,
            cohorts: look.cohorts,
            cohort_run: look.cohort_run,
            ..Population::default()
        };

        let drawing = Drawing::new(input, cohorts, cohort, self.turn);
        let splats = drawing.splats() && input.runs_splat_kernel() && !fade.keeps_picture;
        step(settings, splats, cohort, &chunks, &mut plan);
        drawing.plan(input, &chunks, fade.keeps_picture, &mut plan);

        readings.report("chunks", chunks.len() as u32);
        readings.report("blocks", cohort.blocks());
        let shares = format!("{frames_waited} / {}", drawing.cohorts);
        readings.report("cohorts", Value::Text(shares));
        (plan, command)
    }

    fn look(&self, settings: &Settings, cohorts: Cohorts) -> Look {
        Look {
            seed: settings.whole(&SEED),
            first_new: self.first_new,
            spread: settings.float(&SPREAD),
            padding: settings.float(&PADDING),
            cohorts: cohorts.step,
            cohort_run: cohorts.run_length(settings.whole(&COUNT)),
        }
    }
}

/// One dispatch for each chunk that has members of the cohort.
fn step(settings: &Settings, splats: bool, cohort: Cohort, chunks: &[Chunk], plan: &mut Plan) {
    let shader = if splats {
        kernel::step_and_splat(settings)
    } else {
        kernel::step(settings)
    };
    let lanes = settings.whole(&WORKGROUP_SIZE);
    for (slot, chunk) in (0..).zip(chunks) {
        let members = cohort.within(chunk.range());
        // An empty cohort still gets a dispatch, of no groups, for the readout to show.
        if members > 0 || (cohort.count == 0 && slot == 0) {
            let dispatch = Dispatch::stepping(shader.clone(), members, lanes);
            plan.push(dispatch.wired(Wiring::slot(slot)));
        }
    }
}

pub fn lag(settings: &Settings) -> Lag {
    // The frame after a change may seed, and that steps every particle instead of a cohort.
    let has_cohorts = !matches!(settings.chosen(&STEP_COHORTS), "1" | "auto");
    // A trail is out of sight once a twentieth of its light is left.
    let trail = 0.05f64.ln() / (1.0 - settings.number(&FADE)).ln();
    let turns = settings.chosen(&DRAW_COHORTS).parse().unwrap_or(1);
    Lag {
        figures: if has_cohorts { 2 } else { 0 },
        picture: (trail.ceil() as u32).max(turns),
    }
}
