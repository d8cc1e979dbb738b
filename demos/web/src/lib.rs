//! Brings the `<particle-lab>` elements of a page to life. The preprocessor has already written their HTML.

#![cfg(target_arch = "wasm32")]

mod card;
mod controls;
mod diagram;
mod events;
mod graphics;
mod inspector;
mod instruments;
mod link;
mod memory;
mod notices;
mod page;
mod panels;
mod playback;
mod rehearsals;
mod stage;
mod worker;

use std::cell::RefCell;
use std::rc::Rc;

use lab::edit::{Revision, Vetted};
use lab::wire;
use wasm_bindgen::prelude::*;
use web_sys::HtmlElement;

use card::Card;

/// One lab on the page. The editor, which is in another bundle, talks to it in the bytes of `lab::wire`.
#[wasm_bindgen]
pub struct Mounted {
    running: Option<(Rc<RefCell<Card>>, events::Listeners)>,
}

#[wasm_bindgen]
impl Mounted {
    #[wasm_bindgen(constructor)]
    pub fn new(root: HtmlElement, library: &[u8], worker_script: String) -> Result<Self, JsError> {
        console_error_panic_hook::set_once();
        worker::SCRIPT.set(worker_script);
        let card = Rc::new(RefCell::new(Card::new(
            root.into(),
            page::library(library),
        )?));
        page::add(&card);
        Ok(Self {
            running: Some((card.clone(), events::listen(&card))),
        })
    }

    /// Frees everything that the lab holds.
    pub fn release(&mut self) {
        self.running = None;
    }

    /// Gives a `Status`.
    pub fn status(&self) -> Vec<u8> {
        wire::encode(&self.with_card(|card| card.lab.edit_status().clone()))
    }

    /// Takes an `Option<Revision>`. With `None` the book's own kernels start on a fresh field.
    pub fn install(&self, revision: &[u8]) {
        self.with_card(|card| {
            let revision: Option<Revision> = wire::decode(revision);
            if revision.is_none() {
                card.lab.restart();
            }
            card.lab.install(revision);
            card.playback.stale = true;
        });
        page::wake();
    }

    /// Takes the file that the editor shows, or nothing while it is closed.
    pub fn set_open_file(&self, path: Option<String>) {
        self.with_card(|card| card.playback.stale |= card.lab.set_open_file(path));
        page::wake();
    }

    /// Takes a `Vetted` kernel, and resolves to the browser's reason if it will not compile it.
    pub fn refusal(&self, vetted: &[u8]) -> js_sys::Promise {
        let gpu = page::gpu();
        let vetted: Vetted = wire::decode(vetted);
        wasm_bindgen_futures::future_to_promise(async move {
            Ok(if let Some(gpu) = gpu {
                gpu.refusal(vetted.module().into(), vetted.size_override)
                    .await
                    .into()
            } else {
                JsValue::NULL
            })
        })
    }

    /// As a link's query.
    pub fn settings(&self) -> String {
        self.with_card(|card| card.lab.settings.query_from(&card.lab.demo().settings()))
    }

    fn with_card<T: Default>(&self, act: impl FnOnce(&mut Card) -> T) -> T {
        self.running
            .as_ref()
            .map(|(card, _)| act(&mut card.borrow_mut()))
            .unwrap_or_default()
    }
}
