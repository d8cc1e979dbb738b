//! The labs on a page, and what they share: a device, and the book's shaders.

use std::cell::RefCell;
use std::rc::{Rc, Weak};
use std::sync::Arc;

use particles::Gpu;
use wgsl::Library;

use crate::animation;
use crate::card::Card;
use crate::graphics::Graphics;

#[derive(Default)]
struct Page {
    cards: Vec<Weak<RefCell<Card>>>,
    graphics: Graphics,
}

thread_local! {
    static PAGE: RefCell<Page> = RefCell::default();
}

pub fn add(card: &Rc<RefCell<Card>>) {
    PAGE.with_borrow_mut(|page| page.cards.push(Rc::downgrade(card)));
    animation::start(|now| PAGE.with_borrow_mut(|page| page.tick(now)));
}

/// The book's shaders. Every lab is given the same bytes, so they are decoded once.
pub fn library(bytes: &[u8]) -> Arc<Library> {
    PAGE.with_borrow_mut(|page| {
        let library = &mut page.graphics.library;
        library
            .get_or_insert_with(|| protocol::decode(bytes))
            .clone()
    })
}

pub fn gpu() -> Option<Gpu> {
    PAGE.with_borrow(|page| page.graphics.gpu().cloned())
}

impl Page {
    /// Returns whether any lab needs another frame.
    fn tick(&mut self, now: f64) -> bool {
        self.cards.retain(|card| card.strong_count() > 0);
        self.graphics.update();
        let mut busy = false;
        for card in self.cards.iter().filter_map(Weak::upgrade) {
            busy |= card.borrow_mut().tick(&mut self.graphics, now);
        }
        busy
    }
}
