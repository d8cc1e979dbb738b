//! One lab on the page: its state, and what it does on each frame.

use std::sync::Arc;

use glam::Vec2;
use lab::control::ValueError;
use lab::edit::{STATUS_EVENT, Status};
use lab::pace::{Comparison, Pace};
use lab::playback::Playback;
use lab::standard::COUNT;
use lab::{Lab, Settings, View};
use plan::Device;
use text::number::grouped;
use wasm_bindgen::{JsCast, JsError, UnwrapThrowExt};
use web_sys::{Element, HtmlCanvasElement, UrlSearchParams};
use wgsl::Library;

use crate::graphics::Graphics;
use crate::instruments::Instruments;
use crate::memory::Capacity;
use crate::notices::{self, Badge};
use crate::rehearsals::Rehearsals;
use crate::stage::Stage;
use crate::{controls, inspector, link, playback};

pub struct Card {
    pub root: Element,
    pub lab: Lab,
    /// The chapter's settings, which a link is written against.
    pub authored: Settings,
    /// What reset returns to.
    start: Settings,
    /// The reader or a link asked for this count. A slow device does not lower it, and a link carries it.
    pub count_is_chosen: bool,
    instruments: Instruments,
    inspector: inspector::Panel,
    /// What the editor was last told.
    announced: Status,
    /// Set by the button that saves a picture.
    pub saving: bool,
    rehearsals: Rehearsals,
    /// Set by the button that destroys the device.
    pub destroying: bool,
    stage: Option<Box<dyn Stage>>,
    /// Which of the page's devices the stage belongs to.
    generation: u32,
    /// The frames that this stage has been given.
    submitted: u32,
    /// How many of them were planned before the reader's latest change.
    superseded: u32,
    capacity: Capacity,
    shortages: u32,
    badge: Badge,
    failed: bool,
    pub visible: bool,
    pub size: Vec2,
    pub pointer: Option<Vec2>,
    pub playback: Playback,
}

impl Card {
    pub fn new(root: Element, library: Arc<Library>) -> Result<Self, JsError> {
        let demo = scenes::named(&dom::attribute(&root, "demo"))?;
        let mut settings = demo.settings();
        for (name, range) in dom::attribute(&root, "data-ranges")
            .split_whitespace()
            .filter_map(|pair| pair.split_once('='))
        {
            settings.narrow(name, range)?;
        }
        if let Some(error) = settings
            .set_query(&dom::attribute(&root, "data-start"))
            .pop()
        {
            return Err(error.into());
        }
        let playback = playback::begin(&mut settings);
        let instruments = Instruments::new(&root, &demo)?;
        let mut card = Self {
            lab: Lab::new(demo, settings.clone(), library, Device::UNLIMITED),
            authored: settings.clone(),
            start: settings,
            count_is_chosen: false,
            instruments,
            inspector: inspector::Panel::default(),
            announced: Status::default(),
            saving: false,
            rehearsals: Rehearsals::default(),
            destroying: false,
            root,
            stage: None,
            generation: 0,
            submitted: 0,
            superseded: 0,
            capacity: Capacity::default(),
            shortages: 0,
            badge: Badge::default(),
            failed: false,
            visible: false,
            size: Vec2::ZERO,
            pointer: None,
            playback,
        };
        card.lab.instruments = card.instruments.names();
        card.lab.pace = Some(Pace::default());
        link::follow(&mut card);
        Ok(card)
    }

    /// Does this frame's work. Returns whether it needs another frame.
    pub fn tick(&mut self, graphics: &mut Graphics, now: f64) -> bool {
        if let Some(reason) = graphics.broken() {
            self.fail(reason);
        }
        if std::mem::take(&mut self.destroying)
            && let Some(stage) = &self.stage
        {
            stage.destroy();
            self.playback.stale = true;
        }
        if std::mem::replace(&mut self.shortages, graphics.shortages) != graphics.shortages
            // The first shortage may be cured by dropping the labs that are out of view.
            && let Some([failed, count]) = self.capacity.retreat(self.visible && graphics.shortages > 1)
        {
            self.lab
                .settings
                .limit(&COUNT, (failed - 1).max(count).into());
            self.lab.settings.set_nearest(&COUNT, count.into());
            self.say(&format!(
                "The GPU ran out of memory, so this lab is back at {}.",
                grouped(count.into())
            ));
        }
        self.stage
            .take_if(|_| self.generation != graphics.generation);
        self.stage
            .iter()
            .for_each(|stage| self.capacity.confirm(stage.finished_frames()));
        if self.failed || !self.visible || self.size.min_element() < 1.0 || !graphics.is_ready() {
            self.rest();
            return false;
        }
        let Some(mut stage) = self.stage.take().or_else(|| self.open(graphics)) else {
            return true;
        };
        match stage.samples() {
            Ok(samples) => samples.iter().for_each(|sample| self.lab.observe(sample)),
            Err(reason) => {
                self.fail(&reason);
                return false;
            }
        }

        let is_stuck = stage.is_stuck();
        if is_stuck && stage.finished_frames() < self.superseded {
            notices::add(
                &self.root,
                "A frame was taking too long, so the lab has dropped it and started again.",
            );
            return true;
        }

        self.lab.set_tier(stage.tier());
        // The editor wakes the page when it has vetted what the lab is waiting for.
        let wants_frame = self.playback.wants_frame() && !self.lab.awaits_vetting();
        let rested = self.playback.has_waited(now, self.lab.least_interval());
        // A run ahead can take seconds, so a dragged slider must not queue one for each notch.
        let runs_ahead = self.playback.is_paused() && self.lab.frames_to_settle() > 0;
        let is_behind = if runs_ahead {
            stage.finished_frames() < self.submitted
        } else {
            stage.is_behind()
        };
        if wants_frame && rested && !is_behind {
            self.draw(&mut *stage, now);
        }
        if let Some(inspector) = &self.lab.inspector {
            self.inspector
                .refresh(&self.root, inspector, now, self.playback.is_paused());
        }
        if self.announced != *self.lab.edit_status() {
            self.announced = self.lab.edit_status().clone();
            dom::announce(&self.root, STATUS_EVENT);
        }
        if is_stuck {
            // The figures from before the change would pass for this frame's.
            self.lab.rest();
        } else if !self.playback.is_paused() {
            self.lab.count_frames(now, stage.finished_frames());
        }
        self.rehearsals
            .exchange(&mut self.lab, graphics.gpu(), &self.root);
        self.instruments.refresh(self.lab.readings());
        if stage.has_picture() || is_stuck {
            self.badge.show(
                &self.root,
                stage.tier(),
                self.playback.is_paused(),
                is_stuck,
                &graphics.reason,
                self.lab.readings(),
            );
        }
        wants_frame | self.stage.insert(stage).needs_polling()
    }

    fn draw(&mut self, stage: &mut dyn Stage, now: f64) {
        // Past two device pixels to a CSS pixel the eye gains little, and the cost keeps growing.
        let sharpest = if self.lab.device().software { 1.0 } else { 2.0 };
        let pixel_ratio = dom::window().device_pixel_ratio().min(sharpest) as f32;
        let view = View {
            size: self.size,
            pixel_ratio,
            pointer: self.pointer,
        };
        let clock = dom::window().performance().unwrap_throw();
        let began = clock.now();
        let frame = self.playback.frame(&mut self.lab, now, view);
        if self.lab.awaits_vetting() {
            return;
        }
        self.inspector.pixels = frame.pixels;
        stage.show(frame);
        if let Some(pace) = self
            .lab
            .pace
            .as_mut()
            .filter(|_| !self.playback.is_paused())
        {
            pace.note_submission(clock.now() - began);
        }
        self.submitted += 1;
        self.capacity
            .attempt(self.lab.settings.whole(&COUNT), self.submitted);
        // A WebGPU canvas is sure to hold its picture only until the browser presents it.
        if stage.has_picture() && std::mem::take(&mut self.saving) {
            let canvas: HtmlCanvasElement = dom::part(&self.root, "canvas").unchecked_into();
            match canvas.to_data_url() {
                Ok(url) => dom::download(&url, &format!("{}.png", self.root.id())),
                Err(_) => self.say("This browser would not let the picture be saved."),
            }
        }
    }

    /// Starts the lab on the page's present tier, with its settings and seed as they are.
    fn open(&mut self, graphics: &mut Graphics) -> Option<Box<dyn Stage>> {
        // A canvas's first kind of context is final.
        let used = dom::part(&self.root, "canvas");
        let canvas: HtmlCanvasElement = used.clone_node().unwrap_throw().unchecked_into();
        used.replace_with_with_node_1(&canvas).unwrap_throw();
        let stage = graphics.open(&canvas)?;
        (self.generation, self.submitted, self.playback.stale) = (graphics.generation, 0, true);
        self.superseded = 0;

        let (device, wanted) = (stage.device(), self.lab.settings.whole(&COUNT));
        let comfortable = self
            .authored
            .whole(&COUNT)
            .min(self.lab.demo().comfortable_count(&device));
        // A count that the reader chose is kept, if the device can hold it.
        if !self.count_is_chosen {
            self.lab
                .settings
                .set_nearest(&COUNT, comfortable.min(wanted).into());
        }
        self.start.set_nearest(&COUNT, comfortable.into());
        self.lab.move_to(device);
        let granted = self.lab.settings.whole(&COUNT);
        if granted < wanted {
            notices::add(
                &self.root,
                &format!(
                    "{}: {} instead of {}, to suit this device.",
                    self.lab
                        .settings
                        .control(&COUNT.name)
                        .map_or(COUNT.label, |count| count.label),
                    grouped(granted.into()),
                    grouped(wanted.into())
                ),
            );
            if self.lab.has_begun() {
                notices::add(
                    &self.root,
                    "They are an even sample of those that were there.",
                );
            }
        }
        controls::show(&self.root, &self.lab, None);
        Some(stage)
    }

    fn fail(&mut self, reason: &str) {
        if !std::mem::replace(&mut self.failed, true) {
            self.stage = None;
            dom::set_attribute(&self.root, "data-state", "failed");
            notices::say(
                &self.root,
                &format!("This is a still picture, because {reason}."),
            );
        }
    }

    /// Keeps time spent hidden out of the motion and the frame rate.
    pub fn rest(&mut self) {
        self.playback.rest();
        self.lab.rest();
    }

    pub fn set_paused(&mut self, paused: bool) {
        self.playback.set_paused(paused);
        self.lab.rest();
    }

    /// Times the settings that the chapter lists, one after another.
    pub fn compare(&mut self) {
        let rows = dom::find_all(&self.root, "[data-contender]");
        let contenders = rows.iter().map(|row| {
            (
                row.text_content().unwrap_or_default(),
                dom::attribute(row, "data-contender"),
            )
        });
        let comparison = Comparison::new(contenders.collect());
        self.lab.pace.get_or_insert_default().comparison = Some(comparison);
        self.set_paused(false);
    }

    pub fn reset(&mut self) {
        self.lab.settings.copy_values(&self.start);
        self.count_is_chosen = false;
        self.lab.restart();
        self.changed(&[], None);
    }

    /// Sets the controls that a link, a button or a preset names.
    pub fn set_query(&mut self, query: &str) {
        let errors = self.lab.settings.set_query(query);
        let is_refused = errors
            .iter()
            .any(|error| matches!(error, ValueError::Unreadable { control, .. } if *control == COUNT.name));
        let names_count = UrlSearchParams::new_with_str(query)
            .unwrap_throw()
            .has(&COUNT.name);
        self.count_is_chosen |= names_count && !is_refused;
        self.changed(&errors, None);
    }

    /// Shows new settings, and what was wrong with any that were refused. A slider in the hand is left alone.
    pub fn changed(&mut self, errors: &[ValueError], dragged: Option<&Element>) {
        self.playback.stale = true;
        self.superseded = self.submitted;
        controls::show(&self.root, &self.lab, dragged);
        self.say(
            &errors
                .iter()
                .take(3)
                .map(|error| format!("{error}. "))
                .collect::<String>(),
        );
    }

    /// A lab that has failed keeps its explanation.
    pub fn say(&self, message: &str) {
        if !self.failed {
            notices::say(&self.root, message);
        }
    }
}
