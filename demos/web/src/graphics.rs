//! Finds the best tier that works, and moves down when one stops working. It never tries for ever.

use std::cell::Cell;
use std::rc::Rc;
use std::sync::Arc;

use lab::wire::{Reply, Request};
use particles::{Error, Gpu};
use plan::{Device, Tier};
use wasm_bindgen::{JsCast, UnwrapThrowExt};
use web_sys::HtmlCanvasElement;
use wgsl::Library;

use crate::page;
use crate::stage::{CpuStage, GpuStage, Stage};
use crate::worker::Worker;

/// A device that is lost more often than this is given up for the CPU. Chromium blocks a site that keeps losing them.
const MOST_LOSSES: u32 = 2;
const MOST_SHORTAGES: u32 = 8;

type Answer = Result<(wgpu::Instance, Gpu), String>;

#[derive(Default)]
enum State {
    #[default]
    NotAsked,
    Asking(Rc<Cell<Option<Answer>>>),
    Gpu(wgpu::Instance, Gpu),
    /// A worker is finding out what the CPU can do.
    Measuring(Worker),
    /// That worker is kept for the first lab. Each later one gets its own.
    Cpu(Device, Option<Worker>),
    /// Says why, in words for the reader.
    Broken(String),
}

#[derive(Default)]
pub struct Graphics {
    state: State,
    /// The book's shaders, once a lab has brought them.
    pub library: Option<Arc<Library>>,
    /// Changes when every stage must be made again.
    pub generation: u32,
    losses: u32,
    /// How often the device has run out of memory.
    pub shortages: u32,
    /// Why WebGPU is not in use.
    pub reason: String,
}

impl Graphics {
    pub fn update(&mut self) {
        match &self.state {
            State::NotAsked => self.ask(),
            State::Asking(answer) => match answer.take() {
                Some(Ok((instance, gpu))) => self.state = State::Gpu(instance, gpu),
                Some(Err(reason)) => self.fall_back(reason),
                None => {}
            },
            State::Gpu(_, gpu) => {
                let Err(error) = gpu.check() else { return };
                // The labs ask for less each time, so this ends long before the limit unless something else is to blame.
                if matches!(error, Error::OutOfMemory) && self.shortages < MOST_SHORTAGES {
                    self.shortages += 1;
                    return self.ask();
                }
                let lost = matches!(error, Error::Lost(_));
                if !lost {
                    web_sys::console::error_1(&error.to_string().into());
                }
                self.losses += 1;
                if self.losses <= MOST_LOSSES {
                    self.ask()
                } else {
                    self.fall_back(format!(
                        "the GPU device {} {} times",
                        if lost { "was lost" } else { "failed" },
                        self.losses
                    ))
                }
            }
            State::Measuring(worker) => match worker.receive() {
                Some((
                    Reply::Measured {
                        tier,
                        comfortable_count,
                    },
                    _,
                )) => {
                    if let State::Measuring(worker) = std::mem::take(&mut self.state) {
                        self.state =
                            State::Cpu(Device::interpreter(tier, comfortable_count), Some(worker));
                    }
                }
                Some((Reply::Failed(failure), _)) => {
                    self.leave(State::Broken(format!("{}, and {failure}", self.reason)));
                }
                _ => {}
            },
            State::Cpu(..) | State::Broken(_) => {}
        }
    }

    fn leave(&mut self, next: State) {
        if let State::Gpu(_, gpu) = std::mem::replace(&mut self.state, next) {
            gpu.device().destroy();
        }
        self.generation += 1;
    }

    /// An adapter gives only one device, so this starts from the beginning each time.
    fn ask(&mut self) {
        let answer = Rc::new(Cell::new(None));
        self.leave(State::Asking(answer.clone()));
        wasm_bindgen_futures::spawn_local(async move {
            answer.set(Some(request_gpu().await));
            page::wake();
        });
    }

    fn fall_back(&mut self, reason: String) {
        // A browser's switch for WebGL may apply only to the page's own canvases, and should be honoured.
        let probe: HtmlCanvasElement = dom::document()
            .create_element("canvas")
            .unwrap_throw()
            .unchecked_into();
        let worker = Worker::for_drawing(
            probe
                .get_context("webgl2")
                .is_ok_and(|context| context.is_some()),
        );
        worker.send(&Request::Library(self.library.clone().unwrap_or_default()));
        worker.send(&Request::Measure);
        self.leave(State::Measuring(worker));
        self.reason = reason;
    }

    pub fn gpu(&self) -> Option<&Gpu> {
        if let State::Gpu(_, gpu) = &self.state {
            Some(gpu)
        } else {
            None
        }
    }

    /// Why nothing can run, if that is so.
    pub fn broken(&self) -> Option<&str> {
        if let State::Broken(reason) = &self.state {
            Some(reason)
        } else {
            None
        }
    }

    pub fn is_ready(&self) -> bool {
        matches!(self.state, State::Gpu(..) | State::Cpu(..))
    }

    /// A stage on a canvas that has never been used, or `None` if this tier has just proved unable.
    pub fn open(&mut self, canvas: &HtmlCanvasElement) -> Option<Box<dyn Stage>> {
        match &mut self.state {
            State::Gpu(instance, gpu) => match GpuStage::new(instance, gpu, canvas) {
                Ok(stage) => return Some(Box::new(stage)),
                Err(_) => self.fall_back("this browser gave no WebGPU canvas".to_owned()),
            },
            State::Cpu(device, spare) => {
                let worker = spare
                    .take()
                    .unwrap_or_else(|| Worker::for_drawing(device.tier == Tier::WebGl2));
                match CpuStage::new(worker, device.clone(), canvas) {
                    Some(stage) => return Some(Box::new(stage)),
                    None => self.leave(State::Broken(
                        "this browser gave no canvas to draw on".to_owned(),
                    )),
                }
            }
            _ => {}
        }
        None
    }
}

async fn request_gpu() -> Answer {
    if !dom::window().is_secure_context() {
        return Err(
            "WebGPU needs HTTPS or localhost, and this page came over plain HTTP".to_owned(),
        );
    }
    if !js_sys::Reflect::get(&dom::window().navigator(), &"gpu".into())
        .unwrap_throw()
        .is_object()
    {
        return Err("this browser does not have WebGPU".to_owned());
    }
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle());
    match Gpu::request(&instance, None).await {
        Ok(gpu) => {
            gpu.on_loss(page::wake);
            Ok((instance, gpu))
        }
        Err(Error::NoAdapter(_)) => Err("WebGPU found no adapter in this browser".to_owned()),
        Err(Error::NoAnswer) => Err("WebGPU did not answer in this browser".to_owned()),
        Err(_) => Err("WebGPU refused a device".to_owned()),
    }
}
