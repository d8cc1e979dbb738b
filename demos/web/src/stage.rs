//! A lab's canvas, and whatever runs its frames.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use particles::{Error, Executor, Gpu, Screen};
use scenes::plan::Sample;
use scenes::wire::{Reply, Request};
use scenes::{Device, Frame, Tier};
use wasm_bindgen::{JsCast, JsValue, UnwrapThrowExt};
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement, ImageBitmap, ImageData};

use crate::worker::{Recipient, Worker};

pub trait Stage {
    fn device(&self) -> Device;
    /// The tier now, which can fall below the device's.
    fn tier(&self) -> Tier;
    /// Whether enough frames are queued already. More would only be input lag.
    fn is_behind(&self) -> bool;
    fn show(&mut self, frame: Frame);
    /// What has come back since the last call, or why this lab cannot go on.
    fn samples(&mut self) -> Result<Vec<Sample>, String>;
    /// Whether it must be asked again soon. A worker wakes the page itself.
    fn needs_polling(&self) -> bool;
    /// Whether the canvas has anything on it yet.
    fn has_picture(&self) -> bool;
    fn finished_frames(&self) -> u32;
}

pub struct GpuStage {
    screen: Screen,
    executor: Executor,
    device: Device,
}

impl GpuStage {
    pub fn new(instance: &wgpu::Instance, gpu: &Gpu, canvas: &HtmlCanvasElement) -> Result<Self, Error> {
        let surface = instance.create_surface(wgpu::SurfaceTarget::Canvas(canvas.clone()));
        let screen = Screen::new(gpu, surface.map_err(|error| Error::NoSurface(error.to_string()))?)?;
        Ok(Self { screen, executor: Executor::new(gpu), device: gpu.description() })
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

    fn show(&mut self, frame: Frame) {
        self.screen.show(&mut self.executor, &frame);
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
    worker: Rc<Worker>,
    lab: u32,
    sent: u32,
    inbox: Rc<Inbox>,
}

struct Inbox {
    canvas: HtmlCanvasElement,
    context: CanvasRenderingContext2d,
    finished: Cell<u32>,
    samples: RefCell<Result<Vec<Sample>, String>>,
}

impl CpuStage {
    pub fn new(worker: &Rc<Worker>, canvas: &HtmlCanvasElement) -> Option<Self> {
        let context = canvas.get_context("2d").ok()??.unchecked_into();
        let inbox = Rc::new(Inbox {
            canvas: canvas.clone(),
            context,
            finished: Cell::new(0),
            samples: RefCell::new(Ok(Vec::new())),
        });
        Some(Self {
            lab: worker.register(Rc::downgrade(&inbox) as _),
            worker: worker.clone(),
            sent: 0,
            inbox,
        })
    }
}

impl Inbox {
    fn resize(&self, width: u32, height: u32) {
        if (self.canvas.width(), self.canvas.height()) != (width, height) {
            self.canvas.set_width(width);
            self.canvas.set_height(height);
        }
    }
}

impl Recipient for Inbox {
    fn receive(&self, reply: Reply, picture: JsValue) {
        self.finished.update(|finished| finished + 1);
        match (reply, &mut *self.samples.borrow_mut()) {
            (Reply::Ran { samples, .. }, Ok(held)) => held.extend(samples),
            (Reply::Failed { reason, .. }, held) => *held = Err(reason),
            _ => {}
        }
        if let Some(bitmap) = picture.dyn_ref::<ImageBitmap>() {
            self.resize(bitmap.width(), bitmap.height());
            self.context.draw_image_with_image_bitmap(bitmap, 0.0, 0.0).unwrap_throw();
            bitmap.close();
        } else if let Some(pixels) = picture.dyn_ref::<ImageData>() {
            self.resize(pixels.width(), pixels.height());
            self.context.put_image_data(pixels, 0.0, 0.0).unwrap_throw();
        }
    }
}

impl Stage for CpuStage {
    fn device(&self) -> Device {
        self.worker.device().unwrap_throw()
    }

    fn tier(&self) -> Tier {
        self.device().tier
    }

    fn is_behind(&self) -> bool {
        self.sent - self.finished_frames() >= 2
    }

    fn show(&mut self, frame: Frame) {
        self.sent += 1;
        self.worker.send(&Request::Run { lab: self.lab, frame });
    }

    fn samples(&mut self) -> Result<Vec<Sample>, String> {
        self.inbox.samples.replace(Ok(Vec::new()))
    }

    fn needs_polling(&self) -> bool {
        false
    }

    fn has_picture(&self) -> bool {
        self.finished_frames() > 0
    }

    fn finished_frames(&self) -> u32 {
        self.inbox.finished.get()
    }
}

impl Drop for CpuStage {
    fn drop(&mut self) {
        self.worker.send(&Request::Close { lab: self.lab });
    }
}
