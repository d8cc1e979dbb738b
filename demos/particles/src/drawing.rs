//! The drawing styles: fade, draw or resolve into the light texture, then composite.

use scenes::grid::Grid;
use scenes::pace::Pass;
use scenes::picture::{Batch, Paint, Picture, Shape};
use scenes::plan::{BufferId, Dispatch, Wiring};
use scenes::shader::{File, Shader};
use scenes::shaders;
use wgpu::PrimitiveTopology::{LineList, PointList, TriangleList};

use crate::pane::Pane;
use crate::pipelines::RenderState;
use crate::recorder::Recorder;

const BLOOM: BufferId = BufferId::named("bloom");
/// The workgroup of `draw/resolve.wgsl` and `draw/composite-pixels.wgsl`.
const TILE: [u32; 2] = [32, 4];

fn tiles(picture: &Picture) -> Grid {
    let [columns, rows] = [0, 1].map(|axis| picture.pixels[axis].div_ceil(TILE[axis]));
    Grid {
        lanes: TILE[0] * TILE[1],
        columns,
        rows,
    }
}

impl Pane {
    /// Brings the light texture up to date.
    pub fn paint(&mut self, recorder: &mut Recorder, picture: &Picture) {
        match &picture.paint {
            Paint::Keep => {}
            Paint::Splat { .. } => {
                let resolve =
                    Dispatch::new(Shader::new(&shaders::DRAW_RESOLVE, &picture.parts), 0, 1);
                self.record(
                    recorder,
                    Pass::Draw,
                    &[Dispatch {
                        grid: tiles(picture),
                        ..resolve
                    }
                    .into()],
                );
            }
            Paint::Raster { trails, batches } => {
                let format = self.light().current().texture().format();
                let mut pass =
                    recorder.render(Pass::Draw, self.light().current(), wgpu::Color::TRANSPARENT);
                if *trails {
                    self.cover(
                        &mut pass,
                        &shaders::DRAW_FADE,
                        picture,
                        format,
                        &Wiring::default(),
                    );
                }
                batches
                    .iter()
                    .for_each(|batch| self.rasterise(&mut pass, batch, picture, format));
            }
        }
    }

    /// Reduces the light, then blurs it across and down, as far as the picture asks.
    pub fn bloom(&mut self, recorder: &mut Recorder, picture: &Picture) {
        let mut source = BufferId::named("light");
        for (slot, entry) in (0..picture.bloom_passes).zip([
            &shaders::GLOW_REDUCE,
            &shaders::GLOW_ACROSS,
            &shaders::GLOW_DOWN,
        ]) {
            let target = self.light().blooms[slot as usize].0.clone();
            let mut pass = recorder.render(Pass::Bloom, &target, wgpu::Color::TRANSPARENT);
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

    /// Develops a splatted picture onto the whole target, if a kernel can write there. Returns whether it has.
    pub fn composite_by_kernel(
        &mut self,
        recorder: &mut Recorder,
        target: &wgpu::TextureView,
    ) -> bool {
        let texture = target.texture();
        let suits = |picture: &&Picture| {
            matches!(picture.paint, Paint::Splat { .. })
                && (picture.pixels.to_array(), picture.bloom_passes)
                    == ([texture.width(), texture.height()], 0)
                && texture
                    .usage()
                    .contains(wgpu::TextureUsages::STORAGE_BINDING)
        };
        let canvas = match texture.format() {
            wgpu::TextureFormat::Rgba8Unorm => &shaders::DRAW_CANVAS,
            wgpu::TextureFormat::Bgra8Unorm => &shaders::DRAW_CANVAS_BGRA,
            _ => return false,
        };
        let Some(picture) = self.picture.as_ref().filter(suits) else {
            return false;
        };
        let (shader, grid) = (
            Shader::new(
                &shaders::DRAW_COMPOSITE_PIXELS,
                &[&picture.parts[..], &[canvas]].concat(),
            ),
            tiles(picture),
        );
        let pipeline = self.gpu.pipelines.compute(&shader, grid.lanes);
        let mut pass = recorder.compute(Pass::Composite);
        pass.set_pipeline(&pipeline.raw);
        pass.set_bind_group(
            0,
            &self.new_bind_group(&pipeline.interface, &Wiring::default(), Some(target)),
            &[],
        );
        pass.dispatch_workgroups(grid.columns, grid.rows, 1);
        true
    }

    /// Develops the light into this pane's part of the target.
    pub fn composite(&mut self, pass: &mut wgpu::RenderPass, format: wgpu::TextureFormat) {
        if let Some(picture) = self.picture.clone() {
            let (origin, size) = (picture.origin.as_vec2(), picture.pixels.as_vec2());
            pass.set_viewport(origin.x, origin.y, size.x, size.y, 0.0, 1.0);
            let bloom = BLOOM.in_slot(picture.bloom_passes.saturating_sub(1));
            self.cover(
                pass,
                &shaders::DRAW_COMPOSITE,
                &picture,
                format,
                &Wiring::of([("bloom", bloom)]),
            );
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
        let pipeline = self.gpu.pipelines.render(
            &Shader::new(entry, &picture.parts),
            RenderState::covering(format),
        );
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
        let pipeline = self.gpu.pipelines.render(
            &batch.shader(entry, picture),
            RenderState {
                format,
                topology,
                additive: true,
            },
        );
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
