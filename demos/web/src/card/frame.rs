//! What a card does on each animation frame.

use lab::standard::COUNT;
use text::number::grouped;

use super::Card;
use super::renderer::Renderer;
use crate::graphics::Graphics;
use crate::memory::Retreat;
use crate::notices::BadgeState;
use crate::{controls, notices};

impl Card {
    /// Does this frame's work. Returns whether it needs another frame.
    pub fn tick(&mut self, graphics: &mut Graphics, now: f64) -> bool {
        self.follow_device(graphics);
        if self.has_failed || !self.viewport.is_on_screen() || !graphics.is_ready() {
            self.rest();
            return false;
        }
        // An early return drops the renderer, which ends its work.
        let Some(mut renderer) = self.renderer.take().or_else(|| self.open(graphics)) else {
            return true;
        };
        match renderer.backend.samples() {
            Ok(samples) => {
                for sample in &samples {
                    self.lab.observe(sample);
                }
            }
            Err(reason) => {
                self.fail(&reason);
                return false;
            }
        }
        if renderer.is_stuck_on_superseded_frame() {
            notices::add(
                &self.root,
                "A frame was taking too long, so the lab has dropped it and started again.",
            );
            return true;
        }

        self.lab.set_tier(renderer.backend.tier());
        // The editor wakes the page when it has vetted what the lab is waiting for.
        let wants_frame = self.playback.wants_frame() && !self.lab.awaits_vetting();
        if wants_frame && self.may_draw(&renderer, now) {
            self.draw(&mut renderer, now);
        }
        self.editor.report(self.lab.edit_status());
        self.report_fault();
        self.tracer
            .update(&mut self.lab, graphics.gpu(), &self.root);
        self.show_readings(&renderer, &graphics.fallback_reason, now);

        let needs_polling = renderer.backend.needs_polling();
        self.renderer = Some(renderer);
        wants_frame || needs_polling
    }

    /// Catches up with whatever has happened to the page's device.
    fn follow_device(&mut self, graphics: &Graphics) {
        if let Some(reason) = graphics.broken() {
            self.fail(reason);
        }
        if let Some(Retreat { failed, count }) = self
            .capacity
            .review(graphics.shortages, self.viewport.is_visible)
        {
            let most = (failed - 1).max(count);
            self.lab.settings.limit(&COUNT, most.into());
            self.lab.settings.set_nearest(&COUNT, count.into());
            self.say(&format!(
                "The GPU ran out of memory, so this lab is back at {}.",
                grouped(count.into())
            ));
        }
        self.renderer
            .take_if(|renderer| renderer.generation != graphics.generation);
        if let Some(renderer) = &self.renderer {
            self.capacity.confirm(renderer.backend.finished_frames());
        }
    }

    /// Starts the lab on the page's present tier, with its settings and seed as they are.
    fn open(&mut self, graphics: &mut Graphics) -> Option<Renderer> {
        let renderer = Renderer::open(&self.root, graphics)?;
        self.drop_suspect_program();
        let device = renderer.backend.device();
        let wanted = self.lab.settings.whole(&COUNT);
        let comfortable = self.lab.demo().comfortable_count(&device);
        self.defaults
            .lower_count(comfortable, &mut self.lab.settings);
        self.lab.move_to(device);
        if self.lab.settings.whole(&COUNT) < wanted {
            self.explain_lower_count(wanted);
        }
        controls::show(&self.root, &self.lab, None);
        self.playback.stale = true;
        Some(renderer)
    }

    fn explain_lower_count(&self, wanted: u32) {
        let settings = &self.lab.settings;
        let label = settings.control(&COUNT.name).unwrap_or(COUNT).label;
        let granted = grouped(settings.whole(&COUNT).into());
        let wanted = grouped(wanted.into());
        notices::add(
            &self.root,
            &format!("{label}: {granted} instead of {wanted}, to suit this device."),
        );
        if self.lab.has_begun() {
            notices::add(
                &self.root,
                "They are an even sample of those that were there.",
            );
        }
    }

    fn may_draw(&self, renderer: &Renderer, now: f64) -> bool {
        // A run ahead can take seconds, so a dragged slider must not queue one for each notch.
        let runs_ahead = self.playback.is_paused() && self.lab.frames_to_settle() > 0;
        let has_room = if runs_ahead {
            renderer.is_idle()
        } else {
            !renderer.backend.is_behind()
        };
        has_room && self.playback.has_waited(now, self.lab.least_interval())
    }

    fn draw(&mut self, renderer: &mut Renderer, now: f64) {
        let view = self.viewport.view(self.lab.device());
        let began = dom::milliseconds();
        let frame = self.playback.frame(&mut self.lab, now, view);
        if self.lab.awaits_vetting() {
            return;
        }
        self.inspector.canvas_pixels = frame.pixels;
        renderer.submit(frame);
        if !self.playback.is_paused()
            && let Some(pace) = &mut self.lab.pace
        {
            pace.note_submission(dom::milliseconds() - began);
        }
        let count = self.lab.settings.whole(&COUNT);
        self.capacity.attempt(count, renderer.submitted());

        // A WebGPU canvas is sure to hold its picture only until the browser presents it.
        if self.wants_picture_saved && renderer.backend.has_picture() {
            self.wants_picture_saved = false;
            match renderer.canvas.to_data_url() {
                Ok(url) => dom::download(&url, &format!("{}.png", self.root.id())),
                Err(_) => self.say("This browser would not let the picture be saved."),
            }
        }
    }

    fn show_readings(&mut self, renderer: &Renderer, fallback_reason: &str, now: f64) {
        let backend = &renderer.backend;
        let is_paused = self.playback.is_paused();
        let is_stuck = backend.is_stuck();
        if is_stuck {
            // The figures from before the change would pass for this frame's.
            self.lab.drop_outdated();
        }
        if !is_paused {
            self.lab.count_frames(now, backend.finished_frames());
        }
        if let Some(inspector) = &self.lab.inspector {
            self.inspector.refresh(inspector, now, is_paused);
        }
        let readings = self.lab.readings();
        self.instruments.refresh(readings);
        if backend.has_picture() || is_stuck {
            let state = BadgeState {
                tier: backend.tier(),
                is_paused,
                is_stuck,
                left_out: readings.left_out,
                concessions: readings.concessions.clone(),
            };
            self.badge.show(&self.root, state, fallback_reason);
        }
    }
}
