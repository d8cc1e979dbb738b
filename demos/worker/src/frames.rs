//! Runs this worker's lab, and draws it on the best tier that works.

use std::rc::Rc;
use std::sync::Arc;

use interpreter::executor::{Kernels, Painter, Software};
use interpreter::{Executor, Finding};
use lab::clock::NOMINAL_FRAME;
use lab::standard::COUNT;
use lab::{Lab, View};
use plan::{Device, Frame, Sample, Tier};
use scenes::flow;
use wasm_bindgen::{JsValue, UnwrapThrowExt};
use web_sys::ImageData;
use wgsl::Library;

use crate::webgl::{Context, WebGl};

/// A context that is lost more often than this is given up for Canvas 2D.
const MOST_CONTEXT_LOSSES: u32 = 2;
/// The share of a 60 Hz frame that a lab's particles should take; the rest is for its pixels.
const PARTICLE_MILLISECONDS: f64 = 9.0;

enum Canvas {
    WebGl(WebGl),
    Software(Software),
}

#[derive(Default)]
pub struct Frames {
    pub library: Arc<Library>,
    kernels: Kernels,
    executor: Option<Executor>,
    canvas: Option<Canvas>,
    context: Option<Rc<Context>>,
    context_losses: u32,
}

fn now() -> f64 {
    crate::scope().performance().unwrap_throw().now()
}

impl Frames {
    pub fn start(&mut self, try_webgl2: bool) {
        self.context = try_webgl2.then(Context::new).flatten().map(Rc::new);
    }

    /// How many particles this machine can comfortably run.
    pub fn measure(&mut self) -> u32 {
        let trial_count = 16_000.0;
        let demo = Arc::new(flow::demo());
        let mut settings = demo.settings();
        settings.set_nearest(&COUNT, trial_count);
        let mut trial = Lab::new(
            demo,
            settings,
            self.library.clone(),
            Device::interpreter(self.tier(), 0),
        );
        let time_frame = |_| {
            let start = now();
            // A failure here will happen again, and be reported, in the lab itself.
            let _ = self.run(&trial.frame(NOMINAL_FRAME, View::new(128.0, 72.0)));
            // Reading back makes WebGL finish what it has only queued.
            self.canvas
                .as_mut()
                .map(|canvas| canvas.painter().row_light(0));
            now() - start
        };
        // The quickest, since the first frames pay for compiling.
        let milliseconds = (0..8)
            .map(time_frame)
            .fold(f64::INFINITY, f64::min)
            .max(0.5);
        (self.executor, self.canvas) = (None, None);
        let affordable = trial_count * PARTICLE_MILLISECONDS / milliseconds;
        [200_000, 100_000, 60_000, 40_000, 20_000]
            .into_iter()
            .find(|&count| f64::from(count) <= affordable)
            .unwrap_or(10_000)
    }

    pub fn tier(&self) -> Tier {
        if self.context.is_some() {
            Tier::WebGl2
        } else {
            Tier::Canvas2d
        }
    }

    /// Returns the samples, and an `ImageBitmap` or `ImageData`; or no picture, if the context has just been lost.
    pub fn run(&mut self, frame: &Frame) -> Result<(Vec<Sample>, JsValue), Finding> {
        // The particles are in the interpreter's memory, so a loss costs only the trails.
        if self
            .context
            .as_ref()
            .is_some_and(|context| context.has_failed())
        {
            self.canvas = None;
            self.context_losses += 1;
            self.context = (self.context_losses <= MOST_CONTEXT_LOSSES)
                .then(Context::new)
                .flatten()
                .map(Rc::new);
        }
        let canvas = self.canvas.get_or_insert_with(|| match &self.context {
            Some(context) => Canvas::WebGl(WebGl::new(context.clone())),
            None => Canvas::Software(Software::default()),
        });
        let samples = self
            .executor
            .get_or_insert_with(|| Executor::with_clock(now))
            .run(frame, &mut self.kernels, canvas.painter())?;
        let picture = match canvas {
            Canvas::WebGl(webgl) => webgl.take_picture().map(JsValue::from),
            // A copy, since posting a view of the wasm memory would send all of it.
            Canvas::Software(software) => {
                let bytes = js_sys::Uint8ClampedArray::from(bytemuck::cast_slice::<u32, u8>(
                    &software.pixels,
                ));
                ImageData::new_with_js_u8_clamped_array(&bytes, frame.pixels.x)
                    .ok()
                    .map(JsValue::from)
            }
        };
        Ok((samples, picture.unwrap_or(JsValue::NULL)))
    }

    pub fn lose_context(&self) {
        self.context.iter().for_each(|context| context.lose());
    }
}

impl Canvas {
    fn painter(&mut self) -> &mut dyn Painter {
        match self {
            Self::WebGl(webgl) => webgl,
            Self::Software(software) => software,
        }
    }
}
