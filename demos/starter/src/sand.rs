//! What to compute and draw. Nothing here knows about windows or wgpu.

use particles::scenes::layout::Particle;
use particles::scenes::picture::{DRAW_PARAMS, DrawParams, LightFormat, Paint, Picture, Shape};
use particles::scenes::plan::{BufferId, Dispatch, PARTICLES, Plan};
use particles::scenes::shader::{Binding, BindingKind, File, Shader};
use particles::scenes::{Frame, clock, shaders};

const COUNT: u32 = 100_000;
/// The plate holds each of these patterns for five seconds.
const RIPPLES: [[f32; 2]; 4] = [[1.0, 3.0], [2.0, 5.0], [1.0, 4.0], [3.0, 5.0]];

// ANCHOR: shake
static SHAKE: File = File {
    path: "shake.wgsl",
    text: include_str!("shake.wgsl"),
    uses: &[
        &shaders::COMMON_PARTICLE,
        &shaders::COMMON_INDEX,
        &shaders::COMMON_HASH,
        &shaders::COMMON_ANGLE,
    ],
    replaces: &[],
    bindings: &[
        Binding {
            name: "plate",
            number: 0,
            kind: BindingKind::Uniform,
        },
        Binding {
            name: "particles",
            number: 1,
            kind: BindingKind::ReadWrite,
        },
    ],
};

#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
struct Plate {
    ripples: [f32; 2],
    time_step: f32,
    frame: u32,
}
// ANCHOR_END: shake

static GRAIN: File = File {
    path: "grain.wgsl",
    text: include_str!("grain.wgsl"),
    uses: &[&shaders::COMMON_PARTICLE, &shaders::DRAW_FILM],
    replaces: &[&shaders::DRAW_MARK],
    bindings: &[],
};

/// The files to proofread at the start.
pub static FILES: &[&File] = &[&SHAKE, &GRAIN];

#[derive(Default)]
pub struct Sand {
    time: f64,
    frame: u32,
}

impl Sand {
    /// The work for the next `elapsed` seconds, on a picture of this size.
    pub fn frame(&mut self, elapsed: f64, pixels: [u32; 2]) -> Frame {
        // ANCHOR: step
        let time_step = clock::frame_time(elapsed);
        let ripples = RIPPLES[(self.time / 5.0) as usize % RIPPLES.len()];
        let plate = Plate {
            ripples,
            time_step: time_step as f32,
            frame: self.frame,
        };
        self.time += time_step;
        self.frame += 1;

        let mut plan = Plan::default();
        plan.storage(PARTICLES, Particle::bytes(COUNT));
        plan.uniform(BufferId::named("plate"), &plate);
        plan.work
            .push(Dispatch::stepping(Shader::new(&SHAKE, &[]), COUNT, 64).into());
        // ANCHOR_END: step

        // ANCHOR: draw
        let draw_params = DrawParams {
            pixels: pixels.into(),
            scale: pixels[0].min(pixels[1]) as f32 / 2.1,
            radius: 1.0,
            cool: [0.0, 0.42, 1.0].into(),
            middle: [0.55, 0.1, 0.8].into(),
            warm: [1.0, 0.4, 0.03].into(),
            ..DrawParams::default()
        };
        plan.uniform(DRAW_PARAMS, &draw_params.exposed(COUNT, 0.25, 5.0));
        plan.picture = Some(Picture {
            origin: [0, 0].into(),
            pixels: draw_params.pixels,
            parts: vec![&GRAIN],
            format: LightFormat::HalfFloat,
            paint: Paint::plain(Shape::Points, COUNT),
            bloom_passes: 0,
        });
        Frame {
            pixels: draw_params.pixels,
            plans: vec![plan],
        }
        // ANCHOR_END: draw
    }
}
