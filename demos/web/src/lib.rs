//! Brings the `<particle-lab>` elements of a page to life. The preprocessor has already written their HTML.

#![cfg(target_arch = "wasm32")]

mod card;
mod controls;
mod diagram;
mod dom;
mod events;
mod graphics;
mod instruments;
mod link;
mod page;
mod rehearsals;
mod stage;
mod worker;

use std::cell::RefCell;
use std::rc::Rc;

use wasm_bindgen::prelude::*;
use web_sys::HtmlElement;

use card::Card;

/// One lab on the page. Freeing it releases everything that the lab holds.
#[wasm_bindgen]
pub struct Mounted {
    _card: Rc<RefCell<Card>>,
    _listeners: events::Listeners,
}

#[wasm_bindgen]
impl Mounted {
    #[wasm_bindgen(constructor)]
    pub fn new(root: HtmlElement, worker_script: String) -> Result<Self, JsError> {
        console_error_panic_hook::set_once();
        worker::SCRIPT.set(worker_script);
        let card = Rc::new(RefCell::new(Card::new(root.into())?));
        page::add(&card);
        Ok(Self { _listeners: events::listen(&card), _card: card })
    }
}
