//! Runs one lab's frames.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use scenes::Frame;
use scenes::picture::GUTTER_COLOUR;
use scenes::plan::{Plan, Sample};

use crate::Gpu;
use crate::drawing::begin_pass;
use crate::pane::Pane;
use crate::readback::Readback;

/// One lab's buffers and textures. Dropping it frees them.
pub struct Executor {
    gpu: Gpu,
    panes: BTreeMap<u32, Pane>,
    readback: Readback,
    submitted: u32,
    finished: Arc<AtomicU32>,
}

impl Executor {
    /// Holds nothing until the first frame says what is needed.
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            gpu: gpu.clone(),
            panes: BTreeMap::new(),
            readback: Readback::default(),
            submitted: 0,
            finished: Arc::default(),
        }
    }

    /// Submits a frame without waiting for it, and shows the result in `target`, which must be `frame.pixels` in size.
    pub fn run(&mut self, frame: &Frame, target: Option<&wgpu::TextureView>) {
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        for (position, plan) in frame.plans.iter().enumerate() {
            // An upload takes effect before the next submission, so the last plan's work must go first.
            if position > 0 {
                let next = self.gpu.device.create_command_encoder(&Default::default());
                self.gpu.queue.submit([std::mem::replace(&mut encoder, next).finish()]);
            }
            self.record(&mut encoder, plan);
        }
        if let Some(target) = target {
            let [r, g, b, a] = GUTTER_COLOUR.map(|level| f64::from(level) / 255.0);
            let mut pass = begin_pass(&mut encoder, target, wgpu::Color { r, g, b, a });
            self.panes.values_mut().for_each(|pane| pane.composite(&mut pass, target.texture().format()));
        }
        let finished = self.finished.clone();
        encoder.on_submitted_work_done(move || {
            finished.fetch_add(1, Ordering::Relaxed);
        });
        self.gpu.queue.submit([encoder.finish()]);
        self.submitted = self.submitted.wrapping_add(1);
    }

    fn record(&mut self, encoder: &mut wgpu::CommandEncoder, plan: &Plan) {
        let pane = self.panes.entry(plan.pane).or_insert_with(|| Pane::new(self.gpu.clone()));
        pane.prepare(plan);
        pane.record(encoder, &plan.work);
        if let Some(picture) = &plan.picture {
            pane.paint(encoder, picture);
            pane.bloom(encoder, picture);
        }
        pane.record(encoder, &plan.inspection);
        for probe in &plan.probes {
            self.readback.request(&self.gpu.device, encoder, &pane.buffers, plan.pane, probe);
        }
    }

    /// The probed bytes that have come back since the last call. Natively, they come when the device is polled.
    pub fn samples(&mut self) -> Vec<Sample> {
        self.readback.arrived()
    }

    /// Whether any probe is still on its way.
    pub fn awaits_samples(&self) -> bool {
        self.readback.is_waiting()
    }

    /// How many frames the device has finished.
    pub fn finished_frames(&self) -> u32 {
        self.finished.load(Ordering::Relaxed)
    }

    /// How many frames are submitted and not finished.
    pub fn backlog(&self) -> u32 {
        self.submitted.wrapping_sub(self.finished_frames())
    }
}
