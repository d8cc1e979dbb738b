//! Plans one frame of one flow field.

use glam::Vec2;
use lab::readings::{Readings, Value};
use lab::scene::{Input, Lag};
use lab::settings::Settings;
use lab::standard::{COUNT, SEED};
use plan::{Cohort, Dispatch, Plan, Population, Wiring};
use wgsl::Shader;

use super::chunks::Storage;
use super::cohorts::Sharing;
use super::command::{COMMAND, Command, INITIALISE, LOOK, Look, RESIZE, Waves};
use super::controls::*;
use super::drawing::{Drawing, Trails, record_part};

#[derive(Default)]
pub struct Field {
    waves: Waves,
    /// The size that the positions on the GPU were made for.
    size: Option<Vec2>,
    resident: u32,
    first_new: u32,
    /// How many cohorts have had their turn.
    turn: u64,
    trails: Trails,
}

impl Field {
    pub fn plan(&mut self, input: &Input, readings: &mut Readings) -> (Plan, Command) {
        let settings = input.settings;
        let count = settings.whole(&COUNT);
        let sharing = Sharing::new(input);
        let previous_size = self.size.replace(input.size).unwrap_or(input.size);
        let mut flags = if previous_size == input.size {
            0
        } else {
            RESIZE
        };
        if count > self.resident {
            flags |= INITIALISE;
            self.first_new = std::mem::replace(&mut self.resident, count);
        }

        // ANCHOR: choose
        let simulated = self.waves.advance(input.elapsed, settings.number(&SPEED));
        let (cohort, frames_waited) = if flags == 0 {
            self.turn += u64::from(input.elapsed > 0.0);
            (sharing.stepped(count, self.turn), sharing.step)
        } else {
            // Seeding and resizing cannot wait for a particle's turn.
            (Cohort::all(self.resident), 1)
        };
        let time_step = simulated * f64::from(frames_waited);
        // ANCHOR_END: choose

        let drawing = Drawing::new(input, sharing, cohort, self.turn);
        let trail_alpha = self.trails.alpha(input);
        let command = Command {
            size: input.size,
            previous_size,
            pointer: input.pointer.unwrap_or_default(),
            phases: self.waves.phases(),
            time_step: if settings.is_on(&UNSCALED_STEP) {
                simulated
            } else {
                time_step
            } as f32,
            interaction: if input.pointer.is_some() {
                settings.float(&GRAVITY)
            } else {
                0.0
            },
            active_count: count,
            update_count: cohort.count,
            trail_alpha: trail_alpha.value,
            flags,
            stride: cohort.stride,
            offset: cohort.offset,
        };
        let look = Look {
            seed: settings.whole(&SEED),
            first_new: self.first_new,
            spread: settings.float(&SPREAD),
            padding: settings.float(&PADDING),
            cohorts: sharing.step,
            cohort_run: if sharing.contiguous {
                count.div_ceil(sharing.step)
            } else {
                1
            },
        };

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
        let splatting = drawing.splats() && input.runs_splat_kernel() && !trail_alpha.keeps_picture;
        let entry = if splatting { "step_and_splat" } else { "main" };
        let shader = Shader::new(
            "flow/step.wgsl",
            &[physics_parts(settings), vec!["flow/draw.wgsl"]].concat(),
        )
        .entry(entry);
        for (slot, chunk) in (0..).zip(&chunks) {
            let members = cohort.within(chunk.range());
            // An empty cohort still gets a dispatch, of no groups, for the readout to show.
            if members > 0 || (cohort.count == 0 && slot == 0) {
                plan.work.push(
                    Dispatch::stepping(shader.clone(), members, settings.whole(&WORKGROUP_SIZE))
                        .wired(Wiring::slot(slot))
                        .into(),
                );
            }
        }
        drawing.plan(input, &chunks, trail_alpha.keeps_picture, &mut plan);

        readings.report("chunks", chunks.len() as u32);
        readings.report("blocks", cohort.blocks());
        readings.report(
            "cohorts",
            Value::Text(format!("{frames_waited} / {}", drawing.cohorts)),
        );
        (plan, command)
    }
}

pub fn lag(settings: &Settings) -> Lag {
    // The frame after a change may seed, and that steps every particle instead of a cohort.
    let figures = if matches!(settings.chosen(&STEP_COHORTS), "1" | "auto") {
        0
    } else {
        2
    };
    // A trail is out of sight once a twentieth of its light is left.
    let trail = 0.05f64.ln() / (1.0 - settings.number(&FADE)).ln();
    let turns = settings.chosen(&DRAW_COHORTS).parse().unwrap_or(1);
    Lag {
        figures,
        picture: (trail.ceil() as u32).max(turns),
    }
}

/// The files that the settings swap into the step kernel.
pub fn physics_parts(settings: &Settings) -> Vec<&'static str> {
    let mut parts = match settings.chosen(&EDGE) {
        "clamp" => vec!["flow/edges/clamp.wgsl"],
        "bounce" => vec!["flow/edges/bounce.wgsl"],
        _ => settings.parts(&[(SNAP, "flow/bugs/snap.wgsl")]),
    };
    parts.extend(settings.parts(&[(DAMPING_PER_FRAME, "flow/bugs/damping-per-frame.wgsl")]));
    parts.extend(settings.parts(&[(LOCAL_SEED, "flow/bugs/local-seed.wgsl")]));
    parts.extend(record_part(settings));
    parts.extend((settings.chosen(&CURRENT) == "wind").then_some("flow/wind.wgsl"));
    parts
}
