//! The drawing styles: fade, draw or resolve into the light texture, then composite.

use scenes::grid::Grid;
use scenes::picture::{Batch, Paint, Picture, Shape};
use scenes::plan::{BufferId, Dispatch, Wiring};
use scenes::shader::{File, Shader};
use scenes::shaders;
use wgpu::PrimitiveTopology::{LineList, PointList, TriangleList};

use crate::pane::Pane;
use crate::pipelines::RenderState;

const BLOOM: BufferId = BufferId::named("bloom");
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
                let [columns, rows] = [0, 1].map(|axis| picture.pixels[axis].div_ceil(RESOLVE_TILE[axis]));
                let resolve = Dispatch::helping(Shader::new(&shaders::DRAW_RESOLVE, &picture.parts), 0, 1);
                let grid = Grid { lanes: RESOLVE_TILE[0] * RESOLVE_TILE[1], columns, rows };
                self.record(encoder, &[Dispatch { grid, ..resolve }.into()]);
            }
            Paint::Raster { trails, batches } => {
                let format = self.light().current().texture().format();
                let mut pass = begin_pass(encoder, self.light().current(), wgpu::Color::TRANSPARENT);
                if *trails {
                    self.cover(&mut pass, &shaders::DRAW_FADE, picture, format, &Wiring::default());
                }
                batches.iter().for_each(|batch| self.rasterise(&mut pass, batch, picture, format));
            }
        }
    }

    /// Reduces the light, then blurs it across and down, as far as the picture asks.
    pub fn bloom(&mut self, encoder: &mut wgpu::CommandEncoder, picture: &Picture) {
        let mut source = BufferId::named("light");
        for (slot, entry) in
            (0..picture.bloom_passes).zip([&shaders::GLOW_REDUCE, &shaders::GLOW_ACROSS, &shaders::GLOW_DOWN])
        {
            let target = self.light().blooms[slot as usize].0.clone();
            let mut pass = begin_pass(encoder, &target, wgpu::Color::TRANSPARENT);
            self.cover(
                &mut pass,
                entry,
                picture,
                target.texture().format(),
                &Wiring::of([("source", source)]),
            );
            source = BLOOM.in_slot(slot);
        }
    }

    /// Develops the light into this pane's part of the target.
    pub fn composite(&mut self, pass: &mut wgpu::RenderPass, format: wgpu::TextureFormat) {
        if let Some(picture) = self.picture.clone() {
            let (origin, size) = (picture.origin.as_vec2(), picture.pixels.as_vec2());
            pass.set_viewport(origin.x, origin.y, size.x, size.y, 0.0, 1.0);
            let bloom = BLOOM.in_slot(picture.bloom_passes.saturating_sub(1));
            self.cover(pass, &shaders::DRAW_COMPOSITE, &picture, format, &Wiring::of([("bloom", bloom)]));
        }
    }

    fn cover(
        &mut self,
        pass: &mut wgpu::RenderPass,
        entry: &'static File,
        picture: &Picture,
        format: wgpu::TextureFormat,
        wiring: &Wiring,
    ) {
        let pipeline =
            self.gpu.pipelines.render(&Shader::new(entry, &picture.parts), RenderState::covering(format));
        pass.set_pipeline(&pipeline.raw);
        pass.set_bind_group(0, &self.bind_group(&pipeline.interface, wiring), &[]);
        pass.draw(0..3, 0..1);
    }

    fn rasterise(
        &mut self,
        pass: &mut wgpu::RenderPass,
        batch: &Batch,
        picture: &Picture,
        format: wgpu::TextureFormat,
    ) {
        let (entry, topology) = match batch.shape {
            Shape::Sprites => (&shaders::DRAW_SPRITES, TriangleList),
            Shape::Triangles => (&shaders::DRAW_TRIANGLES, TriangleList),
            Shape::Points => (&shaders::DRAW_POINTS, PointList),
            Shape::Lines => (&shaders::DRAW_POINTS, LineList),
            Shape::Billboards => (&shaders::DRAW_BILLBOARDS, TriangleList),
        };
        let pipeline = self
            .gpu
            .pipelines
            .render(&batch.shader(entry, picture), RenderState { format, topology, additive: true });
        pass.set_pipeline(&pipeline.raw);
        pass.set_bind_group(0, &self.bind_group(&pipeline.interface, &batch.wiring), &[]);
        let (particles, corners) = (batch.particles.clone(), batch.shape.corners());
        // ANCHOR: draw
        match (batch.indirect, batch.shape) {
            (Some(counts), _) => pass.draw_indirect(self.buffers.get(counts), 0),
            (_, Shape::Billboards) => pass.draw(0..corners, particles),
            _ => pass.draw(particles.start * corners..particles.end * corners, 0..1),
        }
        // ANCHOR_END: draw
    }
}
