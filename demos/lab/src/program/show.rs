//! Draws what a program's header says to show.

use glam::{UVec2, Vec2};
use plan::passes::LIGHT;
use plan::picture::{Batch, DrawParams, Paint, Shape};
use plan::{BufferId, Dispatch, Grid, Plan, Wiring, gpu_struct};
use wgsl::Shader;

use super::storage::{MOST_BYTES, Memory, Size, mebibytes};
use super::variables::{Count, Variables};
use super::{Program, Show, Subject};
use crate::clock::{self, NOMINAL_FRAME};
use crate::readings::Fault;
use crate::scene::Input;

/// One [`Spot`] for each particle.
pub const MARKS: BufferId = BufferId::named("lab_marks");
/// Changes how the drawing passes treat a particle, the trails and the bloom.
const PART: &str = "lib/program-marks.wgsl";
const IMAGE: &str = "lib/program-image.wgsl";
/// A frame whose trails have faded to this share is out of sight.
const FAINTEST: f64 = 0.05;

/// How one particle appears, in CSS pixels.
#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Spot {
    pub position: Vec2,
    pub radius: f32,
    pub colour: [f32; 3],
}

gpu_struct! {
    pub struct Finish {
        pub trail_alpha: f32,
        pub glow: f32,
    }
}

/// What the light textures hold.
#[derive(Default)]
pub struct Painter {
    /// The size of the last picture, if the frame before this had one.
    painted: Option<UVec2>,
}

impl Show {
    /// The share of the picture that fades in 1/60 s.
    fn fade(&self, variables: Variables) -> f64 {
        let Some(trails) = &self.trails else {
            return 1.0;
        };
        let kept = variables.evaluate(trails);
        if kept.is_nan() {
            1.0
        } else {
            1.0 - kept.clamp(0.0, 0.999)
        }
    }

    fn glow(&self, variables: Variables) -> f32 {
        let Some(glow) = &self.glow else { return 0.0 };
        let glow = variables.evaluate(glow);
        if glow > 0.0 {
            glow.min(100.0) as f32
        } else {
            0.0
        }
    }

    /// How many earlier frames leave a mark on a picture.
    pub(super) fn trail_frames(&self, variables: Variables) -> u32 {
        (FAINTEST.ln() / (1.0 - self.fade(variables)).ln()).ceil() as u32
    }
}

impl Painter {
    pub fn plan(
        &mut self,
        program: &Program,
        show: &Show,
        memory: &Memory,
        input: &Input,
        plan: &mut Plan,
    ) -> Result<(), Fault> {
        let variables = Variables {
            settings: input.settings,
            size: input.size,
        };
        let has_history = self.painted == Some(input.pixels);
        self.painted = input.seen.then_some(input.pixels);
        let mut finish = Finish {
            trail_alpha: 1.0,
            glow: show.glow(variables),
        };
        match &show.subject {
            Subject::Image { storage } => image(memory, *storage, finish, input, plan),
            Subject::Particles { kernel, count } => {
                let length = declare_marks(memory, count, input, plan)?;
                if !input.seen {
                    return Ok(());
                }
                // The kernel finds its index from both axes, so it can be folded.
                let kernel = &program.kernels[*kernel];
                let groups = Grid::covering(length, kernel.workgroup_size[0]).counts();
                let marking = kernel
                    .dispatch(groups, input.device)
                    .wired(memory.wiring(program));
                plan.work.push(marking.into());

                let fade = show.fade(variables);
                let mut exposure = 1.0;
                let trails = has_history && fade < 1.0 && input.elapsed > 0.0;
                if trails {
                    finish.trail_alpha = clock::trail_alpha(fade, input.elapsed) as f32;
                    // At 60 Hz each frame then adds a particle's whole colour, whatever the fade.
                    exposure = 1.0 / clock::trail_alpha(fade, NOMINAL_FRAME) as f32;
                }
                let paint = if has_history && fade < 1.0 && input.elapsed == 0.0 && !input.changed {
                    Paint::Keep
                } else {
                    Paint::Raster {
                        trails,
                        batches: vec![spots(length)],
                    }
                };
                draw(input, plan, PART, exposure, finish, paint);
            }
        }
        Ok(())
    }
}

/// Returns how many there are.
fn declare_marks(
    memory: &Memory,
    count: &Count,
    input: &Input,
    plan: &mut Plan,
) -> Result<u32, Fault> {
    let [length, ..] = count.evaluate(input.settings, input.size)?;
    let bytes = u64::from(length.max(1)) * size_of::<Spot>() as u64;
    let most = input.device.largest_binding.min(MOST_BYTES);
    if bytes > most {
        let bytes = mebibytes(bytes);
        let most = mebibytes(most);
        return Err(count.fault(format!(
            "showing that many needs {bytes}, over the limit of {most}"
        )));
    }
    if memory.bytes() + bytes > MOST_BYTES {
        let total = mebibytes(memory.bytes() + bytes);
        let most = mebibytes(MOST_BYTES);
        return Err(count.fault(format!(
            "showing that many brings the program's memory to {total}, over the limit of {most}"
        )));
    }
    plan.storage(MARKS, bytes);
    plan.resident = length;
    Ok(length)
}

pub fn spots(length: u32) -> Batch {
    Batch::new(Shape::Triangles, 0..length).wired(Wiring::of([("particles", MARKS)]))
}

/// Draws spots that are in [`MARKS`] already, with no trails or glow.
pub fn draw_plain(input: &Input, plan: &mut Plan, batches: Vec<Batch>) {
    let finish = Finish {
        trail_alpha: 1.0,
        glow: 0.0,
    };
    let paint = Paint::Raster {
        trails: false,
        batches,
    };
    draw(input, plan, PART, 1.0, finish, paint);
}

fn image(memory: &Memory, storage: usize, finish: Finish, input: &Input, plan: &mut Plan) {
    let (Size::Texels(_, format), true) = (memory.sizes[storage], input.seen) else {
        return;
    };
    let entry = if format.channels() == 1 {
        "copy_grey"
    } else {
        "copy_colour"
    };
    let copy = Dispatch {
        grid: Grid::tiling(input.pixels, [8, 8]),
        ..Dispatch::new(Shader::new(IMAGE, &[]).entry(entry), 0, 1)
    };
    let wiring = Wiring::of([("image", memory.id(storage)), ("next_light", LIGHT)]);
    plan.work.push(copy.wired(wiring).into());
    draw(input, plan, IMAGE, 1.0, finish, Paint::Keep);
}

fn draw(input: &Input, plan: &mut Plan, part: &str, exposure: f32, finish: Finish, paint: Paint) {
    let params = DrawParams {
        exposure,
        ..input.draw_params(input.pixels.x as f32 / input.size.x, 1.0)
    };
    // The passes double the cost of a frame on Canvas 2D.
    let glows = finish.glow > 0.0 && input.device.tier != plan::Tier::Canvas2d;
    let mut parts = vec![PART, part];
    if !glows {
        parts.push("draw/no-bloom.wgsl");
    }
    plan.uniform(BufferId::named("finish"), &finish);
    input.draw(plan, &params, &parts, paint);
    if glows && let Some(picture) = &mut plan.picture {
        picture.bloom_passes = 3;
    }
}
