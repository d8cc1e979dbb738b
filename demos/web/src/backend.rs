//! What runs a lab's frames and draws them on its canvas: the GPU, or the interpreter in a worker.

use std::collections::VecDeque;
use std::sync::Arc;

use particles::{Error, Executor, Gpu, Screen};
use plan::{Device, Frame, Sample, Tier};
use protocol::to_worker::{FinishedFrame, LoseContext, RunFrame, UseLibrary};
use protocol::worker::{Pending, Worker};
use wasm_bindgen::{JsCast, JsValue, UnwrapThrowExt};
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement, ImageBitmap, ImageData};
use wgsl::Library;

use crate::workers;

/// A frame that has taken this long is not worth waiting for, once the reader wants another.
const STUCK_MILLISECONDS: f64 = 3000.0;

pub trait Backend {
    fn device(&self) -> Device;
    /// The tier now, which can fall below the one that it opened on.
    fn tier(&self) -> Tier;
    /// Whether enough frames are queued already. More would only be input lag.
    fn is_behind(&self) -> bool;
    /// Whether one frame is taking very long, and dropping this backend would end it.
    fn is_stuck(&self) -> bool;
    fn show(&mut self, frame: Frame);
    /// Really destroys the device or the WebGL2 context. Recovery finds out as from any other loss.
    fn destroy(&self);
    /// What has come back since the last call, or why this lab cannot go on.
    fn samples(&mut self) -> Result<Vec<Sample>, String>;
    /// Whether it must be asked again soon.
    fn needs_polling(&self) -> bool;
    /// Whether the canvas has anything on it yet.
    fn has_picture(&self) -> bool;
    fn finished_frames(&self) -> u32;
}

pub struct GpuBackend {
    gpu: Gpu,
    screen: Screen,
    executor: Executor,
    device: Device,
}

impl GpuBackend {
    pub fn new(
        instance: &wgpu::Instance,
        gpu: &Gpu,
        canvas: &HtmlCanvasElement,
    ) -> Result<Self, Error> {
        let surface = instance
            .create_surface(wgpu::SurfaceTarget::Canvas(canvas.clone()))
            .map_err(|error| Error::NoSurface(error.to_string()))?;
        let screen = Screen::new(gpu, surface)?;
        Ok(Self {
            gpu: gpu.clone(),
            screen,
            executor: Executor::new(gpu),
            device: gpu.description(),
        })
    }
}

impl Backend for GpuBackend {
    fn device(&self) -> Device {
        self.device.clone()
    }

    fn tier(&self) -> Tier {
        Tier::WebGpu
    }

    fn is_behind(&self) -> bool {
        // A real GPU gets more slack, since Firefox reports finished work only every 100 ms.
        let most = if self.device.software { 2 } else { 16 };
        self.executor.backlog() >= most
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

pub struct CpuBackend {
    worker: Worker,
    device: Device,
    canvas: HtmlCanvasElement,
    context: CanvasRenderingContext2d,
    /// The one that the worker was last sent.
    library: Arc<Library>,
    /// The frames that the worker has been sent and has not finished, oldest first.
    pending: VecDeque<Pending<Result<FinishedFrame, String>>>,
    finished: u32,
    /// When the worker began its present frame, in milliseconds.
    began: f64,
}

impl CpuBackend {
    pub fn new(worker: Worker, device: Device, canvas: &HtmlCanvasElement) -> Option<Self> {
        let context = canvas.get_context("2d").ok()??.unchecked_into();
        Some(Self {
            worker,
            device,
            canvas: canvas.clone(),
            context,
            library: Arc::default(),
            pending: VecDeque::new(),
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

impl Backend for CpuBackend {
    fn device(&self) -> Device {
        self.device.clone()
    }

    fn tier(&self) -> Tier {
        self.device.tier
    }

    fn is_behind(&self) -> bool {
        self.pending.len() >= 2
    }

    fn is_stuck(&self) -> bool {
        !self.pending.is_empty() && dom::milliseconds() - self.began > STUCK_MILLISECONDS
    }

    fn show(&mut self, frame: Frame) {
        if self.pending.is_empty() {
            self.began = dom::milliseconds();
        }
        if !Arc::ptr_eq(&self.library, &frame.library) {
            self.library = frame.library.clone();
            self.worker.ask(&UseLibrary(frame.library.clone()));
        }
        self.pending.push_back(self.worker.ask(&RunFrame(frame)));
    }

    fn destroy(&self) {
        self.worker.ask(&LoseContext);
    }

    fn samples(&mut self) -> Result<Vec<Sample>, String> {
        let mut samples = Vec::new();
        while let Some(reply) = self.pending.front_mut().and_then(Pending::try_take) {
            self.pending.pop_front();
            let reply = reply.map_err(workers::explain)?;
            let frame = reply.value?;
            self.device.tier = frame.tier;
            self.finished += 1;
            self.began = dom::milliseconds();
            self.draw(&reply.picture);
            samples.extend(frame.samples);
        }
        Ok(samples)
    }

    fn needs_polling(&self) -> bool {
        // A reply wakes the page by itself, but the lack of one does not.
        !self.pending.is_empty()
    }

    fn has_picture(&self) -> bool {
        self.finished > 0
    }

    fn finished_frames(&self) -> u32 {
        self.finished
    }
}
