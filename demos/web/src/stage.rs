//! A lab's canvas on WebGPU.

use particles::{Error, Executor, Gpu, Screen};
use scenes::{Frame, Lab};
use web_sys::HtmlCanvasElement;

pub struct Stage {
    screen: Screen,
    executor: Executor,
    pub software: bool,
}

impl Stage {
    pub fn new(instance: &wgpu::Instance, gpu: &Gpu, canvas: &HtmlCanvasElement) -> Result<Self, Error> {
        let surface = instance.create_surface(wgpu::SurfaceTarget::Canvas(canvas.clone()));
        let screen = Screen::new(gpu, surface.map_err(|error| Error::NoSurface(error.to_string()))?)?;
        Ok(Self { screen, executor: Executor::new(gpu), software: gpu.description().software })
    }

    /// Queued frames are input lag. A real GPU gets more slack, since Firefox reports finished work only every 100 ms.
    pub fn is_behind(&self) -> bool {
        self.executor.backlog() >= if self.software { 2 } else { 16 }
    }

    pub fn show(&mut self, frame: &Frame) {
        self.screen.show(&mut self.executor, frame);
    }

    /// Hands the lab what has come back from the device. Returns whether more is on its way.
    pub fn deliver(&mut self, lab: &mut Lab) -> bool {
        self.executor.samples().iter().for_each(|sample| lab.observe(sample));
        self.executor.awaits_samples()
    }

    pub fn finished_frames(&self) -> u32 {
        self.executor.finished_frames()
    }
}
