//! Brings the `<particle-lab>` elements of a page to life. The preprocessor has already written
//! their HTML.
//!
//! Start at [`card::Card`], which is one lab. [`events`] and [`requests`] pass it what the reader
//! and the editor do, and [`page`] gives it its frames.

#![cfg(target_arch = "wasm32")]

mod animation;
mod backend;
mod card;
mod controls;
mod definition;
mod diagram;
mod events;
mod graphics;
mod inspector;
mod instruments;
mod link;
mod memory;
mod modes;
mod notices;
mod page;
mod panels;
mod requests;
mod tracer;
mod workers;

use std::cell::RefCell;
use std::rc::Rc;

use protocol::Incoming;
use protocol::channel::Channel;
use wasm_bindgen::prelude::*;
use web_sys::Element;

use card::Card;
use definition::Definition;
use events::Listeners;

/// What a lab's element holds while it is on the page.
#[wasm_bindgen]
pub struct Mounted {
    card: Option<Rc<RefCell<Card>>>,
    listeners: Option<Listeners>,
}

#[wasm_bindgen]
impl Mounted {
    /// `library` holds the book's shaders, and `program` what the lab runs if that is no demo.
    /// `worker_script` is the address of `start.js`.
    #[wasm_bindgen(constructor)]
    pub fn new(
        root: Element,
        library: &[u8],
        program: Option<Vec<u8>>,
        worker_script: String,
    ) -> Result<Self, JsError> {
        console_error_panic_hook::set_once();
        protocol::worker::set_script(worker_script);
        let program = program.map(|bytes| protocol::decode(&bytes));
        let definition = Definition::read(&root, page::library(library), program)?;
        let mut card = Card::new(root, definition)?;
        link::follow(&mut card);
        let card = Rc::new(RefCell::new(card));
        page::add(&card);
        Ok(Self {
            listeners: Some(events::listen(&card)),
            card: Some(card),
        })
    }

    /// Takes the function that answers this lab's requests to its editor.
    pub fn connect(&self, editor: js_sys::Function) {
        if let Some(card) = &self.card {
            card.borrow_mut().editor.connect(Channel::new(editor));
        }
    }

    /// Answers one of the editor's requests.
    pub fn receive(&self, request: &[u8]) -> JsValue {
        requests::answer(&Incoming::new(request), self.card.as_deref())
    }

    /// Frees everything that the lab holds.
    pub fn release(&mut self) {
        self.listeners = None;
        self.card = None;
    }
}
