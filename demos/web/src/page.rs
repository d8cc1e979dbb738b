//! The one animation loop that a page's labs share.

use std::cell::RefCell;
use std::rc::{Rc, Weak};
use std::sync::Arc;

use gloo_render::AnimationFrame;
use lab::wire;
use wgsl::Library;

use crate::card::Card;
use crate::graphics::Graphics;

#[derive(Default)]
struct Page {
    cards: Vec<Weak<RefCell<Card>>>,
    graphics: Graphics,
    next_frame: Option<AnimationFrame>,
}

thread_local! {
    static PAGE: RefCell<Page> = RefCell::default();
}

pub fn add(card: &Rc<RefCell<Card>>) {
    PAGE.with_borrow_mut(|page| page.cards.push(Rc::downgrade(card)));
    wake();
}

/// The book's shaders. Every lab is given the same bytes, so they are decoded once.
pub fn library(bytes: &[u8]) -> Arc<Library> {
    PAGE.with_borrow_mut(|page| {
        page.graphics
            .library
            .get_or_insert_with(|| wire::decode(bytes))
            .clone()
    })
}

pub fn gpu() -> Option<particles::Gpu> {
    PAGE.with_borrow(|page| page.graphics.gpu().cloned())
}

/// Asks for a frame. The loop stops by itself when no lab has anything to do.
pub fn wake() {
    PAGE.with_borrow_mut(Page::request_frame);
}

impl Page {
    fn request_frame(&mut self) {
        self.next_frame.get_or_insert_with(|| {
            gloo_render::request_animation_frame(|milliseconds| {
                PAGE.with_borrow_mut(|page| page.tick(milliseconds / 1000.0))
            })
        });
    }

    fn tick(&mut self, now: f64) {
        self.next_frame = None;
        self.cards.retain(|card| card.strong_count() > 0);
        self.graphics.update();
        let mut busy = false;
        for card in self.cards.iter().filter_map(Weak::upgrade) {
            busy |= card.borrow_mut().tick(&mut self.graphics, now);
        }
        if busy {
            self.request_frame();
        }
    }
}
