//! What to compute and draw. Nothing here knows about windows or wgpu.

use std::sync::Arc;

use lab::clock;
use particles::plan::picture::{DRAW_PARAMS, DrawParams, LightFormat, Paint, Picture, Shape};
use particles::plan::{BufferId, Dispatch, Frame, PARTICLES, Particle, Plan};
use text::Name;
use wgsl::{Binding, BindingKind, File, Library, Shader};

const COUNT: u32 = 100_000;
/// The plate holds each of these patterns for five seconds.
const RIPPLES: [[f32; 2]; 4] = [[1.0, 3.0], [2.0, 5.0], [1.0, 4.0], [3.0, 5.0]];

// ANCHOR: shake
pub fn library() -> Library {
    let binding = |name, number, kind| Binding {
        name: Name::new(name),
        number,
        kind,
        record: None,
    };
    let shake = File {
        uses: vec!["lib/common.wgsl".to_owned()],
        bindings: vec![
            binding("plate", 0, BindingKind::Uniform),
            binding("particles", 1, BindingKind::ReadWrite),
        ],
        ..File::new(Name::new("shake.wgsl"), include_str!("shake.wgsl"))
    };
    library::book().with([
        shake,
        File::new(Name::new("grain.wgsl"), include_str!("grain.wgsl")),
    ])
}

#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
struct Plate {
    ripples: [f32; 2],
    time_step: f32,
    frame: u32,
}
// ANCHOR_END: shake

#[derive(Default)]
pub struct Sand {
    pub library: Arc<Library>,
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
            .push(Dispatch::stepping(Shader::new("shake.wgsl", &[]), COUNT, 64).into());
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
            parts: vec![Name::new("grain.wgsl")],
            format: LightFormat::HalfFloat,
            paint: Paint::plain(Shape::Points, COUNT),
            counts_fragments: false,
            bloom_passes: 0,
        });
        Frame {
            pixels: draw_params.pixels,
            plans: vec![plan],
            library: self.library.clone(),
        }
        // ANCHOR_END: draw
    }
}
