//! The drawing styles: fade, draw or resolve into the light texture, then composite.

use plan::passes::{self, BLOOM, BLOOM_SOURCE, LIGHT};
use plan::picture::{Batch, Paint, Picture, Shape};
use plan::timing::Pass;
use plan::{Dispatch, Grid, Wiring};
use wgpu::PrimitiveTopology::{LineList, PointList, TriangleList};
use wgsl::Shader;

use super::Pane;
use crate::pipelines::RenderState;
use crate::recorder::Recorder;

/// The workgroup of `draw/resolve.wgsl` and `draw/composite.wgsl`.
const TILE: [u32; 2] = [32, 4];

impl Pane {
    /// Brings the light texture up to date.
    pub fn paint(&mut self, recorder: &mut Recorder, picture: &Picture) {
        match &picture.paint {
            Paint::Keep => {}
            Paint::Splat { .. } => self.resolve(recorder, picture, "resolve_splats"),
            Paint::Stamp { .. } => self.resolve(recorder, picture, "resolve_stamps"),
            Paint::Raster { trails, batches } => {
                let target = &self.light().current().0;
                let format = target.texture().format();
                let mut pass = recorder.render(Pass::Draw, target, wgpu::Color::TRANSPARENT);
                if *trails {
                    self.cover(
                        &mut pass,
                        passes::fade(),
                        picture,
                        format,
                        &Wiring::default(),
                    );
                }
                for batch in batches {
                    self.rasterise(&mut pass, batch, picture, format);
                }
            }
        }
    }

    /// Turns what a kernel has counted into light.
    fn resolve(&mut self, recorder: &mut Recorder, picture: &Picture, entry: &str) {
        let shader = Shader::new("draw/resolve.wgsl", &[])
            .entry(entry)
            .with_parts(&picture.parts);
        let resolve = Dispatch {
            grid: Grid::tiling(picture.pixels, TILE),
            ..Dispatch::new(shader, 0, 1)
        };
        let resolve = resolve.wired(Wiring::of([("next_light", LIGHT)]));
        self.record(recorder, Pass::Draw, &[resolve.into()]);
    }

    /// Reduces the light, then blurs it across and down, as far as the picture asks.
    pub fn bloom(&mut self, recorder: &mut Recorder, picture: &Picture) {
        let mut source = LIGHT;
        for (slot, shader) in (0..picture.bloom_passes).zip(passes::bloom()) {
            let target = &self.light().blooms[slot as usize].0;
            let format = target.texture().format();
            let mut pass = recorder.render(Pass::Bloom, target, wgpu::Color::TRANSPARENT);
            let wiring = Wiring::of([(BLOOM_SOURCE, source)]);
            self.cover(&mut pass, shader, picture, format, &wiring);
            source = BLOOM.in_slot(slot);
        }
    }

    /// Tone maps a splatted picture onto the whole target, if a kernel can write there. Returns
    /// whether it has.
    pub fn composite_by_kernel(
        &mut self,
        recorder: &mut Recorder,
        target: &wgpu::TextureView,
    ) -> bool {
        let texture = target.texture();

        let entry = match texture.format() {
            wgpu::TextureFormat::Rgba8Unorm => "composite_rgba",
            wgpu::TextureFormat::Bgra8Unorm => "composite_bgra",
            _ => return false,
        };
        let Some(picture) = &self.picture else {
            return false;
        };
        let is_counted = matches!(picture.paint, Paint::Splat { .. } | Paint::Stamp { .. });
        let fills_target = picture.pixels.to_array() == [texture.width(), texture.height()];
        let is_writable = texture
            .usage()
            .contains(wgpu::TextureUsages::STORAGE_BINDING);
        if !is_counted || !fills_target || !is_writable || picture.bloom_passes > 0 {
            return false;
        }
        let shader = Shader::new("draw/composite.wgsl", &[])
            .entry(entry)
            .with_parts(&picture.parts);
        let grid = Grid::tiling(picture.pixels, TILE);
        let pipeline = self
            .gpu
            .pipelines
            .compute(self.library.module(&shader), None);
        let mut pass = recorder.compute(Pass::Composite);
        pass.set_pipeline(&pipeline.raw);
        let group = self.new_bind_group(&pipeline.interface, &Wiring::default(), Some(target));
        pass.set_bind_group(0, &group, &[]);
        pass.dispatch_workgroups(grid.columns, grid.rows, 1);
        true
    }

    /// Tone maps the light into this pane's part of the target.
    pub fn composite(&mut self, pass: &mut wgpu::RenderPass, format: wgpu::TextureFormat) {
        if let Some(picture) = self.picture.clone() {
            let origin = picture.origin.as_vec2();
            let size = picture.pixels.as_vec2();
            pass.set_viewport(origin.x, origin.y, size.x, size.y, 0.0, 1.0);
            let bloom = BLOOM.in_slot(picture.bloom_passes.saturating_sub(1));
            let wiring = Wiring::of([("bloom", bloom)]);
            self.cover(pass, passes::composite(), &picture, format, &wiring);
        }
    }

    /// Runs a fragment shader on every pixel.
    fn cover(
        &mut self,
        pass: &mut wgpu::RenderPass,
        shader: Shader,
        picture: &Picture,
        format: wgpu::TextureFormat,
        wiring: &Wiring,
    ) {
        let pipeline = self.gpu.pipelines.render(
            self.library.module(&shader.with_parts(&picture.parts)),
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
        let topology = match batch.shape {
            Shape::Sprites | Shape::Triangles | Shape::Billboards => TriangleList,
            Shape::Points => PointList,
            Shape::Lines => LineList,
        };
        let shader = batch.shader(passes::rasterise(batch.shape), picture);
        let pipeline = self.gpu.pipelines.render(
            self.library.module(&shader),
            RenderState {
                format,
                topology,
                additive: true,
            },
        );
        pass.set_pipeline(&pipeline.raw);
        pass.set_bind_group(0, &self.bind_group(&pipeline.interface, &batch.wiring), &[]);
        let particles = batch.particles.clone();
        let corners = batch.shape.corners();
        // ANCHOR: draw
        match (batch.indirect, batch.shape) {
            (Some(counts), _) => pass.draw_indirect(self.buffers.get(counts), 0),
            (_, Shape::Billboards) => pass.draw(0..corners, particles),
            _ => pass.draw(particles.start * corners..particles.end * corners, 0..1),
        }
        // ANCHOR_END: draw
    }
}
