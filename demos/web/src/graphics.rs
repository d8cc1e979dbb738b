//! Finds the best tier that works, and moves down when one stops working. It never tries for ever.

use std::cell::Cell;
use std::rc::Rc;
use std::sync::Arc;

use particles::{Error, Gpu};
use plan::{Device, Tier};
use protocol::to_worker::{Measure, Measured};
use protocol::worker::{Failure, Pending, Worker};
use wasm_bindgen::{JsCast, UnwrapThrowExt};
use web_sys::HtmlCanvasElement;
use wgsl::Library;

use crate::backend::{Backend, CpuBackend, GpuBackend};
use crate::{animation, workers};

/// A device that is lost more often than this is given up for the CPU. Chromium blocks a site that
/// keeps losing them.
const MOST_LOSSES: u32 = 2;
/// The labs ask for less after each shortage, so only some other fault can reach this many.
const MOST_SHORTAGES: u32 = 8;

/// A device, or the reason that there is none.
type Answer = Result<(wgpu::Instance, Gpu), String>;

#[derive(Default)]
enum State {
    #[default]
    NotAsked,
    Asking(Rc<Cell<Option<Answer>>>),
    Gpu(wgpu::Instance, Gpu),
    /// A worker is finding out what the CPU can do.
    Measuring(Pending<Measured>),
    Cpu(Device),
    /// Says why, in words for the reader.
    Broken(String),
}

#[derive(Default)]
pub struct Graphics {
    state: State,
    /// The worker that measures the CPU is kept for the first lab. Each later one gets its own.
    spare_worker: Option<Worker>,
    /// The book's shaders, once a lab has brought them.
    pub library: Option<Arc<Library>>,
    /// Changes when every backend must be made again.
    pub generation: u32,
    losses: u32,
    /// How often the device has run out of memory.
    pub shortages: u32,
    /// Why WebGPU is not in use.
    pub fallback_reason: String,
}

impl Graphics {
    pub fn update(&mut self) {
        match &mut self.state {
            State::NotAsked => self.ask(),
            State::Asking(answer) => match answer.take() {
                Some(Ok((instance, gpu))) => self.state = State::Gpu(instance, gpu),
                Some(Err(reason)) => self.fall_back(reason),
                None => {}
            },
            State::Gpu(_, gpu) => {
                if let Err(error) = gpu.check() {
                    self.recover(error);
                }
            }
            State::Measuring(pending) => match pending.try_take() {
                Some(Ok(reply)) => {
                    let Measured {
                        tier,
                        comfortable_count,
                    } = reply.value;
                    self.state = State::Cpu(Device::interpreter(tier, comfortable_count));
                }
                Some(Err(failure)) => self.give_up(failure),
                None => {}
            },
            State::Cpu(_) | State::Broken(_) => {}
        }
    }

    fn recover(&mut self, error: Error) {
        if matches!(error, Error::OutOfMemory) && self.shortages < MOST_SHORTAGES {
            self.shortages += 1;
            self.ask();
            return;
        }
        let is_lost = matches!(error, Error::Lost(_));
        if !is_lost {
            web_sys::console::error_1(&error.to_string().into());
        }
        self.losses += 1;
        if self.losses <= MOST_LOSSES {
            self.ask();
        } else {
            let happened = if is_lost { "was lost" } else { "failed" };
            self.fall_back(format!("the GPU device {happened} {} times", self.losses));
        }
    }

    /// Frees what the present state holds, and outdates every backend.
    fn move_to(&mut self, next: State) {
        if let State::Gpu(_, gpu) = std::mem::replace(&mut self.state, next) {
            gpu.device().destroy();
        }
        self.spare_worker = None;
        self.generation += 1;
    }

    /// An adapter gives only one device, so this starts from the beginning each time.
    fn ask(&mut self) {
        let answer = Rc::new(Cell::new(None));
        self.move_to(State::Asking(answer.clone()));
        wasm_bindgen_futures::spawn_local(async move {
            answer.set(Some(request_gpu().await));
            animation::wake();
        });
    }

    fn fall_back(&mut self, reason: String) {
        let worker = workers::spawn_for_drawing(page_has_webgl2());
        let library = self.library.clone().unwrap_or_default();
        self.move_to(State::Measuring(worker.ask(&Measure(library))));
        self.spare_worker = Some(worker);
        self.fallback_reason = reason;
    }

    fn give_up(&mut self, failure: Failure) {
        let reason = format!(
            "{}, and {}",
            self.fallback_reason,
            workers::explain(failure)
        );
        self.move_to(State::Broken(reason));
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

    /// Takes a canvas that has never been used. `None` if this tier has just proved unable.
    pub fn open(&mut self, canvas: &HtmlCanvasElement) -> Option<Box<dyn Backend>> {
        match &self.state {
            State::Gpu(instance, gpu) => {
                if let Ok(backend) = GpuBackend::new(instance, gpu, canvas) {
                    return Some(Box::new(backend));
                }
                self.fall_back("this browser gave no WebGPU canvas".to_owned());
            }
            State::Cpu(device) => {
                let worker = match self.spare_worker.take() {
                    Some(spare) => spare,
                    None => workers::spawn_for_drawing(device.tier == Tier::WebGl2),
                };
                if let Some(backend) = CpuBackend::new(worker, device.clone(), canvas) {
                    return Some(Box::new(backend));
                }
                let reason = "this browser gave no canvas to draw on";
                self.move_to(State::Broken(reason.to_owned()));
            }
            _ => {}
        }
        None
    }
}

/// A browser's switch for WebGL may apply only to the page's own canvases, and should be honoured.
fn page_has_webgl2() -> bool {
    let canvas = dom::document().create_element("canvas").unwrap_throw();
    let canvas: HtmlCanvasElement = canvas.unchecked_into();
    matches!(canvas.get_context("webgl2"), Ok(Some(_)))
}

async fn request_gpu() -> Answer {
    if !dom::window().is_secure_context() {
        return Err(
            "WebGPU needs HTTPS or localhost, and this page came over plain HTTP".to_owned(),
        );
    }
    let api = js_sys::Reflect::get(&dom::window().navigator(), &"gpu".into()).unwrap_throw();
    if !api.is_object() {
        return Err("this browser does not have WebGPU".to_owned());
    }
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle());
    match Gpu::request(&instance, None).await {
        Ok(gpu) => {
            gpu.on_loss(animation::wake);
            Ok((instance, gpu))
        }
        Err(Error::NoAdapter(_)) => Err("WebGPU found no adapter in this browser".to_owned()),
        Err(Error::NoAnswer) => Err("WebGPU did not answer in this browser".to_owned()),
        Err(_) => Err("WebGPU refused a device".to_owned()),
    }
}
