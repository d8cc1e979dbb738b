//! A command encoder whose passes are timed when a frame asks for that.

use plan::timing::Pass;

use crate::timer::Timer;

pub struct Recorder<'a> {
    pub encoder: wgpu::CommandEncoder,
    pub timer: &'a mut Timer,
}

impl Recorder<'_> {
    pub fn compute(&mut self, pass: Pass) -> wgpu::ComputePass<'_> {
        let timestamp_writes = self.timer.compute(pass);
        self.encoder
            .begin_compute_pass(&wgpu::ComputePassDescriptor {
                label: None,
                timestamp_writes,
            })
    }

    /// Starts a pass that clears `target` and draws to it.
    pub fn render(
        &mut self,
        pass: Pass,
        target: &wgpu::TextureView,
        clear: wgpu::Color,
    ) -> wgpu::RenderPass<'_> {
        self.encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: target,
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations {
                    load: wgpu::LoadOp::Clear(clear),
                    store: wgpu::StoreOp::Store,
                },
            })],
            timestamp_writes: self.timer.render(pass),
            ..Default::default()
        })
    }
}
