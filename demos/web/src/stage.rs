//! A lab's canvas, and whatever runs its frames.

use std::sync::Arc;

use lab::wire::{Reply, Request};
use particles::{Error, Executor, Gpu, Screen};
use plan::{Device, Frame, Sample, Tier};
use wasm_bindgen::{JsCast, JsValue, UnwrapThrowExt};
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement, ImageBitmap, ImageData};
use wgsl::Library;

use crate::worker::Worker;

/// A frame that has taken this long is not worth waiting for, once the reader has asked for something else.
const PATIENCE_MILLISECONDS: f64 = 3000.0;

pub trait Stage {
    fn device(&self) -> Device;
    /// The tier now, which can fall below the one that it opened on.
    fn tier(&self) -> Tier;
    /// Whether enough frames are queued already. More would only be input lag.
    fn is_behind(&self) -> bool;
    /// Whether one frame is taking very long, and dropping this stage would end it.
    fn is_stuck(&self) -> bool;
    fn show(&mut self, frame: Frame);
    /// Really destroys the device or the WebGL2 context. Recovery finds out as it would from any other loss.
    fn destroy(&self);
    /// What has come back since the last call, or why this lab cannot go on.
    fn samples(&mut self) -> Result<Vec<Sample>, String>;
    /// Whether it must be asked again soon.
    fn needs_polling(&self) -> bool;
    /// Whether the canvas has anything on it yet.
    fn has_picture(&self) -> bool;
    fn finished_frames(&self) -> u32;
}

pub struct GpuStage {
    gpu: Gpu,
    screen: Screen,
    executor: Executor,
    device: Device,
}

impl GpuStage {
    pub fn new(
        instance: &wgpu::Instance,
        gpu: &Gpu,
        canvas: &HtmlCanvasElement,
    ) -> Result<Self, Error> {
        let surface = instance.create_surface(wgpu::SurfaceTarget::Canvas(canvas.clone()));
        let screen = Screen::new(
            gpu,
            surface.map_err(|error| Error::NoSurface(error.to_string()))?,
        )?;
        Ok(Self {
            gpu: gpu.clone(),
            screen,
            executor: Executor::new(gpu),
            device: gpu.description(),
        })
    }
}

impl Stage for GpuStage {
    fn device(&self) -> Device {
        self.device.clone()
    }

    fn tier(&self) -> Tier {
        Tier::WebGpu
    }

    fn is_behind(&self) -> bool {
        // A real GPU gets more slack, since Firefox reports finished work only every 100 ms.
        self.executor.backlog() >= if self.device.software { 2 } else { 16 }
    }

    fn is_stuck(&self) -> bool {
        // Nothing can take back work that a GPU has been given.
        false
    }

    fn show(&mut self, frame: Frame) {
        self.screen.show(&mut self.executor, &frame);
    }

    fn destroy(&self) {
        self.gpu.device().destroy();
    }

    fn samples(&mut self) -> Result<Vec<Sample>, String> {
        Ok(self.executor.samples())
    }

    fn needs_polling(&self) -> bool {
        self.executor.awaits_samples() || self.executor.backlog() > 0
    }

    fn has_picture(&self) -> bool {
        true
    }

    fn finished_frames(&self) -> u32 {
        self.executor.finished_frames()
    }
}

pub struct CpuStage {
    worker: Worker,
    device: Device,
    canvas: HtmlCanvasElement,
    context: CanvasRenderingContext2d,
    /// The one that the worker was last sent.
    library: Arc<Library>,
    sent: u32,
    finished: u32,
    /// When the worker began its present frame, in milliseconds.
    began: f64,
}

fn now() -> f64 {
    dom::window().performance().unwrap_throw().now()
}

impl CpuStage {
    pub fn new(worker: Worker, device: Device, canvas: &HtmlCanvasElement) -> Option<Self> {
        let context = canvas.get_context("2d").ok()??.unchecked_into();
        Some(Self {
            worker,
            device,
            canvas: canvas.clone(),
            context,
            library: Arc::default(),
            sent: 0,
            finished: 0,
            began: 0.0,
        })
    }

    fn resize(&self, width: u32, height: u32) {
        if (self.canvas.width(), self.canvas.height()) != (width, height) {
            self.canvas.set_width(width);
            self.canvas.set_height(height);
        }
    }

    fn draw(&self, picture: &JsValue) {
        if let Some(bitmap) = picture.dyn_ref::<ImageBitmap>() {
            self.resize(bitmap.width(), bitmap.height());
            self.context
                .draw_image_with_image_bitmap(bitmap, 0.0, 0.0)
                .unwrap_throw();
            bitmap.close();
        } else if let Some(pixels) = picture.dyn_ref::<ImageData>() {
            self.resize(pixels.width(), pixels.height());
            self.context.put_image_data(pixels, 0.0, 0.0).unwrap_throw();
        }
    }
}

impl Stage for CpuStage {
    fn device(&self) -> Device {
        self.device.clone()
    }

    fn tier(&self) -> Tier {
        self.device.tier
    }

    fn is_behind(&self) -> bool {
        self.sent - self.finished >= 2
    }

    fn is_stuck(&self) -> bool {
        self.finished < self.sent && now() - self.began > PATIENCE_MILLISECONDS
    }

    fn show(&mut self, frame: Frame) {
        if self.finished == self.sent {
            self.began = now();
        }
        self.sent += 1;
        if !Arc::ptr_eq(&self.library, &frame.library) {
            self.library = frame.library.clone();
            self.worker.send(&Request::Library(frame.library.clone()));
        }
        self.worker.send(&Request::Run(frame));
    }

    fn destroy(&self) {
        self.worker.send(&Request::LoseContext);
    }

    fn samples(&mut self) -> Result<Vec<Sample>, String> {
        let mut all = Vec::new();
        while let Some((reply, picture)) = self.worker.receive() {
            match reply {
                Reply::Ran { tier, samples } => {
                    self.device.tier = tier;
                    self.finished += 1;
                    self.began = now();
                    self.draw(&picture);
                    all.extend(samples);
                }
                Reply::Failed(reason) => return Err(reason),
                Reply::Measured { .. } | Reply::Traced(_) => {}
            }
        }
        Ok(all)
    }

    fn needs_polling(&self) -> bool {
        // A reply wakes the page by itself, but the lack of one does not.
        self.finished < self.sent
    }

    fn has_picture(&self) -> bool {
        self.finished > 0
    }

    fn finished_frames(&self) -> u32 {
        self.finished
    }
}
