//! A lab's canvas and backend on one device, and a count of the frames that they have been given.

use plan::Frame;
use wasm_bindgen::{JsCast, UnwrapThrowExt};
use web_sys::{Element, HtmlCanvasElement};

use crate::backend::Backend;
use crate::graphics::Graphics;

pub struct Renderer {
    pub backend: Box<dyn Backend>,
    pub canvas: HtmlCanvasElement,
    /// Which of the page's devices it belongs to.
    pub generation: u32,
    submitted: u32,
    /// How many of those frames were planned before the reader's latest change.
    superseded: u32,
}

impl Renderer {
    /// `None` if the page's present tier has just proved unable.
    pub fn open(root: &Element, graphics: &mut Graphics) -> Option<Self> {
        // A canvas's first kind of context is final, so each backend gets a fresh one.
        let used = dom::part(root, "canvas");
        let canvas: HtmlCanvasElement = used.clone_node().unwrap_throw().unchecked_into();
        used.replace_with_with_node_1(&canvas).unwrap_throw();
        Some(Self {
            backend: graphics.open(&canvas)?,
            canvas,
            generation: graphics.generation,
            submitted: 0,
            superseded: 0,
        })
    }

    pub fn submit(&mut self, frame: Frame) {
        self.backend.show(frame);
        self.submitted += 1;
    }

    pub fn submitted(&self) -> u32 {
        self.submitted
    }

    pub fn is_idle(&self) -> bool {
        self.backend.finished_frames() >= self.submitted
    }

    /// Notes that the reader no longer wants the frames submitted so far.
    pub fn supersede(&mut self) {
        self.superseded = self.submitted;
    }

    pub fn is_stuck_on_superseded_frame(&self) -> bool {
        self.backend.is_stuck() && self.backend.finished_frames() < self.superseded
    }
}
