//! One lab on the page: its state, and what it does on each frame.

use glam::Vec2;
use particles::Gpu;
use scenes::clock::NOMINAL_FRAME;
use scenes::control::ValueError;
use scenes::demo::COUNT;
use scenes::number::grouped;
use scenes::{Demo, Device, Lab, Settings, View};
use wasm_bindgen::{JsError, UnwrapThrowExt};
use web_sys::{Element, HtmlCanvasElement};

use crate::instruments::Instruments;
use crate::stage::Stage;
use crate::{controls, dom, link};

/// The most particles that a lab starts with when a CPU is imitating the GPU.
const SOFTWARE_COUNT: u32 = 100_000;

pub struct Card {
    pub root: Element,
    pub canvas: HtmlCanvasElement,
    pub lab: Lab,
    /// The chapter's settings, which a link is written against.
    pub authored: Settings,
    /// What reset returns to.
    start: Settings,
    instruments: Instruments,
    stage: Option<Stage>,
    failed: bool,
    pub visible: bool,
    pub size: Vec2,
    pub pointer: Option<Vec2>,
    paused: bool,
    steps_owed: u32,
    /// A paused lab draws again only when something has changed.
    pub stale: bool,
    last_frame: Option<f64>,
}

impl Card {
    pub fn new(root: Element) -> Result<Self, JsError> {
        let mut settings = Settings::new(Demo::named(&dom::attribute(&root, "demo"))?);
        for (name, range) in
            dom::attribute(&root, "data-ranges").split_whitespace().filter_map(|pair| pair.split_once('='))
        {
            settings.narrow(name, range)?;
        }
        if let Some(error) = settings.set_query(&dom::attribute(&root, "data-start")).pop() {
            return Err(error.into());
        }
        let instruments = Instruments::new(&root, settings.demo())?;
        let mut card = Self {
            canvas: dom::find(&root, "canvas").unwrap_throw(),
            lab: Lab::new(settings.clone(), Device::UNLIMITED, instruments.names()),
            authored: settings.clone(),
            start: settings,
            instruments,
            root,
            stage: None,
            failed: false,
            visible: false,
            size: Vec2::ZERO,
            pointer: None,
            paused: false,
            steps_owed: 0,
            stale: true,
            last_frame: None,
        };
        link::follow(&mut card);
        Ok(card)
    }

    /// Does this frame's work. Returns whether it needs another frame.
    pub fn tick(&mut self, instance: &wgpu::Instance, gpu: &Gpu, now: f64) -> bool {
        if self.failed || !self.visible || self.size.min_element() < 1.0 {
            self.rest();
            return false;
        }
        if self.stage.is_none() {
            self.open(instance, gpu);
        }
        let Some(stage) = &mut self.stage else { return false };

        stage.deliver(&mut self.lab);
        let wants_frame = !self.paused || self.stale || self.steps_owed > 0;
        if wants_frame && !stage.is_behind() {
            let elapsed = if !self.paused {
                now - self.last_frame.replace(now).unwrap_or(now)
            } else if self.steps_owed > 0 {
                self.steps_owed -= 1;
                self.lab.sample_next_frame();
                NOMINAL_FRAME
            } else {
                0.0
            };
            // Past two device pixels to a CSS pixel the eye gains little, and the cost keeps growing.
            let pixel_ratio =
                dom::window().device_pixel_ratio().min(if stage.software { 1.0 } else { 2.0 }) as f32;
            stage
                .show(&self.lab.frame(elapsed, View { size: self.size, pixel_ratio, pointer: self.pointer }));
            self.stale = false;
        }
        if !self.paused {
            self.lab.count_frames(now, stage.finished_frames());
        }
        let awaiting = stage.deliver(&mut self.lab);
        self.instruments.refresh(self.lab.board());
        wants_frame || awaiting
    }

    fn open(&mut self, instance: &wgpu::Instance, gpu: &Gpu) {
        match Stage::new(instance, gpu, &self.canvas) {
            Ok(stage) => self.stage = Some(stage),
            Err(error) => return self.fail(&format!("This is a still picture, because {error}.")),
        }
        let device = gpu.description();
        let wanted = self.lab.settings.whole(&COUNT);
        if device.software && self.authored.whole(&COUNT) > SOFTWARE_COUNT {
            self.start.set_nearest(&COUNT, SOFTWARE_COUNT.into());
            if wanted == self.authored.whole(&COUNT) {
                self.lab.settings.set_nearest(&COUNT, SOFTWARE_COUNT.into());
            }
        }
        self.lab.move_to(device);
        let granted = self.lab.settings.whole(&COUNT);
        if granted < wanted {
            self.say(&format!(
                "Running {} particles instead of {}, to suit this device.",
                grouped(granted.into()),
                grouped(wanted.into())
            ));
        }
        controls::show(&self.root, &self.lab.settings, None);
        dom::set_attribute(&self.root, "data-tier", "webgpu");
        self.set_paused(self.paused);
    }

    pub fn fail(&mut self, reason: &str) {
        if !std::mem::replace(&mut self.failed, true) {
            self.stage = None;
            dom::set_attribute(&self.root, "data-state", "failed");
            self.say(reason);
        }
    }

    /// Forgets the clock, so that time spent paused or hidden does not count.
    pub fn rest(&mut self) {
        self.last_frame = None;
        self.lab.rest();
    }

    pub fn set_paused(&mut self, paused: bool) {
        self.paused = paused;
        self.rest();
        let button = dom::find(&self.root, "[data-action=pause]").unwrap_throw();
        for name in ["aria-label", "title"] {
            dom::set_attribute(&button, name, if paused { "Run" } else { "Pause" });
        }
        if self.stage.is_some() {
            dom::set_attribute(&self.root, "data-state", if paused { "paused" } else { "running" });
        }
    }

    pub fn toggle_pause(&mut self) {
        self.set_paused(!self.paused);
    }

    pub fn step(&mut self) {
        self.set_paused(true);
        self.steps_owed += 1;
    }

    pub fn reset(&mut self) {
        self.lab.settings.copy_values(&self.start);
        self.lab.restart();
        self.changed(&[], None);
    }

    /// Shows new settings, and what was wrong with any that were refused. A slider in the hand is left alone.
    pub fn changed(&mut self, errors: &[ValueError], dragged: Option<&Element>) {
        self.stale = true;
        controls::show(&self.root, &self.lab.settings, dragged);
        if !self.failed {
            self.say(&errors.iter().take(3).map(|error| format!("{error}. ")).collect::<String>());
        }
    }

    /// Shows a line of text over the canvas. An empty one clears it.
    pub fn say(&self, message: &str) {
        say(&self.root, message);
    }
}

pub fn say(root: &Element, message: &str) {
    dom::find::<Element>(root, ".lab-message").unwrap_throw().set_text_content(Some(message.trim_end()));
}
