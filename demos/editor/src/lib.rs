//! Where the reader writes: the editor of each lab, the exercises, and the work that is kept.
//! It is a bundle of its own, so that a lab's first frame does not wait for it.

#![cfg(target_arch = "wasm32")]

mod editor;
mod exercise;
mod kernel;
mod library;
mod offline;
mod oracle;
mod progress;
mod question;
mod region;
mod report;
mod safekeeping;
mod store;
mod transfer;

use std::rc::Rc;

use gloo_events::EventListener;
use wasm_bindgen::prelude::*;
use web_sys::{Element, Event, EventTarget};

/// `load_editor` imports `codemirror.js`, `worker_script` is the address of `consult.js`, and `root` that of the book.
#[wasm_bindgen]
pub fn start(
    footer: &Element,
    library: &[u8],
    load_editor: js_sys::Function,
    worker_script: String,
    root: String,
) {
    console_error_panic_hook::set_once();
    library::set(library);
    editor::LOAD.set(Some(load_editor));
    oracle::SCRIPT.set(worker_script);
    store::watch_other_tabs();
    dom::find_all(&dom::page(), "particle-exercise")
        .into_iter()
        .for_each(exercise::attach);
    dom::find_all(&dom::page(), "particle-question")
        .into_iter()
        .for_each(question::attach);
    progress::attach(footer);
    transfer::attach(footer);
    safekeeping::attach(footer);
    wasm_bindgen_futures::spawn_local(offline::keep(footer.clone(), root));
}

#[wasm_bindgen(js_name = attachLab)]
pub fn attach_lab(root: Element, lab: kernel::Lab) {
    kernel::attach(root, lab);
}

/// Listens for as long as the page lasts.
fn listen<T: 'static>(
    owner: &Rc<T>,
    target: &EventTarget,
    name: &'static str,
    handle: impl Fn(Rc<T>, &Event) + 'static,
) {
    let owner = owner.clone();
    EventListener::new(target, name, move |event| handle(owner.clone(), event)).forget();
}
