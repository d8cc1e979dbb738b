//! Runs one lab's frames.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use plan::picture::GUTTER_COLOUR;
use plan::timing::Pass;
use plan::{Frame, Probe, Sample};

use crate::Gpu;
use crate::pane::Pane;
use crate::readback::Readback;
use crate::recorder::Recorder;
use crate::timer::Timer;

/// One lab's buffers and textures. Dropping it frees them.
pub struct Executor {
    gpu: Gpu,
    panes: Vec<Pane>,
    readback: Readback<(u32, Probe)>,
    timer: Timer,
    submitted: u32,
    finished: Arc<AtomicU32>,
}

impl Executor {
    /// Holds nothing until the first frame says what is needed.
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            gpu: gpu.clone(),
            panes: Vec::new(),
            readback: Readback::new("readback"),
            timer: Timer::new(),
            submitted: 0,
            finished: Arc::default(),
        }
    }

    /// Submits a frame without waiting for it, and shows the result in `target`, which must be
    /// `frame.pixels` in size.
    pub fn run(&mut self, frame: &Frame, target: Option<&wgpu::TextureView>) {
        let Self {
            gpu,
            panes,
            readback,
            timer,
            ..
        } = self;
        for probe in frame.plans.iter().filter_map(|plan| plan.timer.as_ref()) {
            timer.begin(gpu, probe);
        }
        let new_encoder = || gpu.device.create_command_encoder(&Default::default());
        let mut recorder = Recorder {
            encoder: new_encoder(),
            timer,
        };
        for (position, plan) in frame.plans.iter().enumerate() {
            // An upload takes effect before the next submission, so the last plan's work must go
            // first.
            if position > 0 {
                let previous = std::mem::replace(&mut recorder.encoder, new_encoder());
                gpu.queue.submit([previous.finish()]);
            }
            while panes.len() <= plan.pane as usize {
                panes.push(Pane::new(gpu.clone()));
            }
            let pane = &mut panes[plan.pane as usize];
            pane.run(&mut recorder, plan, &frame.library);
            for probe in &plan.probes {
                let parts: Vec<_> = probe
                    .spans
                    .iter()
                    .map(|span| (pane.buffers.get(span.buffer), span.offset, span.size))
                    .collect();
                readback.request(
                    &gpu.device,
                    &mut recorder.encoder,
                    &parts,
                    (plan.pane, probe.clone()),
                );
            }
        }
        if let Some(target) = target {
            composite(panes, &mut recorder, target);
        }

        let Recorder { mut encoder, timer } = recorder;
        timer.end(gpu, &mut encoder);
        let finished = self.finished.clone();
        encoder.on_submitted_work_done(move || {
            finished.fetch_add(1, Ordering::Relaxed);
        });
        gpu.queue.submit([encoder.finish()]);
        self.submitted = self.submitted.wrapping_add(1);
    }

    /// The probed bytes that have come back since the last call. Natively, they come when the
    /// device is polled.
    pub fn samples(&mut self) -> Vec<Sample> {
        let mut samples = self.timer.arrived(&self.gpu);
        for ((pane, probe), bytes) in self.readback.arrived() {
            samples.push(Sample { pane, probe, bytes });
        }
        samples
    }

    /// Whether any probe is still on its way.
    pub fn awaits_samples(&self) -> bool {
        self.readback.is_waiting() || self.timer.is_waiting()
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

fn composite(panes: &mut [Pane], recorder: &mut Recorder, target: &wgpu::TextureView) {
    if let [pane] = panes
        && pane.composite_by_kernel(recorder, target)
    {
        return;
    }
    let [r, g, b, a] = GUTTER_COLOUR.map(|level| f64::from(level) / 255.0);
    let mut pass = recorder.render(Pass::Composite, target, wgpu::Color { r, g, b, a });
    for pane in panes {
        pane.composite(&mut pass, target.texture().format());
    }
}
