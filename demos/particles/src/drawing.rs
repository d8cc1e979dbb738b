//! The drawing styles: fade, draw or resolve into the light texture, then composite.

use scenes::picture::{Batch, Paint, Picture, Shape};
use scenes::shader::{File, Shader};
use scenes::shaders;
use wgpu::PrimitiveTopology::{PointList, TriangleList};

use crate::pane::Pane;
use crate::pipelines::RenderState;

/// The workgroup of `draw/resolve.wgsl`.
const RESOLVE_TILE: [u32; 2] = [32, 4];

/// Starts a pass that clears `target` and draws to it.
pub fn begin_pass<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    target: &wgpu::TextureView,
    clear: wgpu::Color,
) -> wgpu::RenderPass<'a> {
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(wgpu::RenderPassColorAttachment {
            view: target,
            depth_slice: None,
            resolve_target: None,
            ops: wgpu::Operations { load: wgpu::LoadOp::Clear(clear), store: wgpu::StoreOp::Store },
        })],
        ..Default::default()
    })
}

impl Pane {
    /// Brings the light texture up to date.
    pub fn paint(&mut self, encoder: &mut wgpu::CommandEncoder, picture: &Picture) {
        match &picture.paint {
            Paint::Keep => {}
            Paint::Splat { .. } => {
                let groups =
                    [picture.pixels.x.div_ceil(RESOLVE_TILE[0]), picture.pixels.y.div_ceil(RESOLVE_TILE[1])];
                let shader = Shader::new(&shaders::DRAW_RESOLVE, &picture.parts);
                self.dispatch(&mut encoder.begin_compute_pass(&Default::default()), &shader, None, 0, groups);
            }
            Paint::Raster { shape, trails, batches } => {
                let format = self.light().current().texture().format();
                let mut pass = begin_pass(encoder, self.light().current(), wgpu::Color::TRANSPARENT);
                if *trails {
                    self.cover(&mut pass, &shaders::DRAW_FADE, picture, format);
                }
                self.rasterise(&mut pass, *shape, batches, picture, format);
            }
        }
    }

    /// Develops the light into this pane's part of the target.
    pub fn composite(&mut self, pass: &mut wgpu::RenderPass, format: wgpu::TextureFormat) {
        if let Some(picture) = self.picture.clone() {
            let (origin, size) = (picture.origin.as_vec2(), picture.pixels.as_vec2());
            pass.set_viewport(origin.x, origin.y, size.x, size.y, 0.0, 1.0);
            self.cover(pass, &shaders::DRAW_COMPOSITE, &picture, format);
        }
    }

    fn cover(
        &mut self,
        pass: &mut wgpu::RenderPass,
        entry: &'static File,
        picture: &Picture,
        format: wgpu::TextureFormat,
    ) {
        let pipeline =
            self.gpu.pipelines.render(&Shader::new(entry, &picture.parts), RenderState::covering(format));
        pass.set_pipeline(&pipeline.raw);
        pass.set_bind_group(0, &self.bind_group(&pipeline.interface, 0), &[]);
        pass.draw(0..3, 0..1);
    }

    fn rasterise(
        &mut self,
        pass: &mut wgpu::RenderPass,
        shape: Shape,
        batches: &[Batch],
        picture: &Picture,
        format: wgpu::TextureFormat,
    ) {
        let (entry, topology, corners) = match shape {
            Shape::Sprites => (&shaders::DRAW_SPRITES, TriangleList, 6),
            Shape::Triangles => (&shaders::DRAW_TRIANGLES, TriangleList, 3),
            Shape::Points => (&shaders::DRAW_POINTS, PointList, 1),
        };
        let pipeline = self
            .gpu
            .pipelines
            .render(&Shader::new(entry, &picture.parts), RenderState { format, topology, additive: true });
        pass.set_pipeline(&pipeline.raw);
        for batch in batches {
            pass.set_bind_group(0, &self.bind_group(&pipeline.interface, batch.slot), &[]);
            pass.draw(batch.particles.start * corners..batch.particles.end * corners, 0..1);
        }
    }
}
