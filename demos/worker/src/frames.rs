//! Runs this worker's lab, and draws it on the best tier that works.

use std::sync::Arc;

use interpreter::Executor;
use interpreter::executor::{Kernels, Painter, Software};
use js_sys::Uint8ClampedArray;
use lab::clock::NOMINAL_FRAME;
use lab::standard::COUNT;
use lab::{Lab, View};
use plan::{Device, Frame, Tier};
use protocol::to_worker::{FinishedFrame, Measured};
use scenes::flow;
use wasm_bindgen::{JsValue, UnwrapThrowExt};
use web_sys::ImageData;
use wgsl::Library;

use crate::webgl::WebGl;

/// A context that is lost more often than this is given up for Canvas 2D.
const MOST_CONTEXT_LOSSES: u32 = 2;
/// The share of a 60 Hz frame that a lab's particles should take; the rest is for its pixels.
const PARTICLE_MILLISECONDS: f64 = 9.0;
const TRIAL_COUNT: f64 = 16_000.0;
const TRIAL_FRAMES: u32 = 8;

#[derive(Default)]
pub struct Frames {
    pub library: Arc<Library>,
    kernels: Kernels,
    executor: Option<Executor>,
    /// Without it, `software` paints.
    webgl: Option<WebGl>,
    software: Software,
    context_losses: u32,
    /// The last frame's, until it is taken.
    picture: Option<JsValue>,
}

fn now() -> f64 {
    crate::scope().performance().unwrap_throw().now()
}

impl Frames {
    pub fn start(&mut self, try_webgl2: bool) {
        if try_webgl2 {
            self.webgl = WebGl::new();
        }
    }

    fn tier(&self) -> Tier {
        if self.webgl.is_some() {
            Tier::WebGl2
        } else {
            Tier::Canvas2d
        }
    }

    /// Finds how many particles this machine can comfortably run.
    pub fn measure(&mut self, library: Arc<Library>) -> Measured {
        self.library = library;
        let affordable = TRIAL_COUNT * PARTICLE_MILLISECONDS / self.time_trial().max(0.5);
        let comfortable_count = [200_000, 100_000, 60_000, 40_000, 20_000]
            .into_iter()
            .find(|&count| f64::from(count) <= affordable)
            .unwrap_or(10_000);
        Measured {
            tier: self.tier(),
            comfortable_count,
        }
    }

    /// The milliseconds of the quickest of a few frames, since the first ones pay for compiling.
    fn time_trial(&mut self) -> f64 {
        let demo = Arc::new(flow::demo());
        let mut settings = demo.settings();
        settings.set_nearest(&COUNT, TRIAL_COUNT);
        let device = Device::interpreter(self.tier(), 0);
        let mut trial = Lab::new(demo, settings, self.library.clone(), device);
        let mut quickest = f64::INFINITY;
        for _ in 0..TRIAL_FRAMES {
            let start = now();
            // A failure here will happen again, and be reported, in the lab itself.
            let _ = self.run(trial.frame(NOMINAL_FRAME, View::new(128.0, 72.0)));
            // Reading back makes WebGL finish what it has only queued.
            painter(&mut self.webgl, &mut self.software).row_light(0);
            quickest = quickest.min(now() - start);
        }

        // A lab may run here next, and must find nothing of the trial's.
        self.executor = None;
        self.picture = None;
        self.software = Software::default();
        if let Some(webgl) = &mut self.webgl {
            webgl.clear();
        }
        quickest
    }

    pub fn run(&mut self, mut frame: Frame) -> Result<FinishedFrame, String> {
        frame.library = self.library.clone();
        self.replace_lost_context();
        let painter = painter(&mut self.webgl, &mut self.software);
        let samples = self
            .executor
            .get_or_insert_with(|| Executor::with_clock(now))
            .run(&frame, &mut self.kernels, painter)
            .map_err(|finding| finding.to_string())?;
        self.picture = match &self.webgl {
            Some(webgl) => webgl.take_picture().map(JsValue::from),
            None => image_data(&self.software.pixels, frame.pixels.x).map(JsValue::from),
        };
        Ok(FinishedFrame {
            tier: self.tier(),
            samples,
        })
    }

    /// An `ImageBitmap` or `ImageData`. It is null if no frame has run since the last call, or if
    /// the context has just been lost.
    pub fn take_picture(&mut self) -> JsValue {
        self.picture.take().unwrap_or(JsValue::NULL)
    }

    /// The particles are in the interpreter's memory, so a loss costs only the trails.
    fn replace_lost_context(&mut self) {
        if self.webgl.as_ref().is_some_and(WebGl::has_failed) {
            self.webgl = None;
            self.context_losses += 1;
            self.start(self.context_losses <= MOST_CONTEXT_LOSSES);
        }
    }

    pub fn lose_context(&self) {
        if let Some(webgl) = &self.webgl {
            webgl.lose_context();
        }
    }
}

fn painter<'a>(webgl: &'a mut Option<WebGl>, software: &'a mut Software) -> &'a mut dyn Painter {
    match webgl {
        Some(webgl) => webgl,
        None => software,
    }
}

/// A copy, since posting a view of the wasm memory would send all of it.
fn image_data(pixels: &[u32], width: u32) -> Option<ImageData> {
    let bytes = Uint8ClampedArray::from(bytemuck::cast_slice::<u32, u8>(pixels));
    ImageData::new_with_js_u8_clamped_array(&bytes, width).ok()
}
