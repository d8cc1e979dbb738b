//! Where the reader writes: the editor of each lab, the exercises, and the work that is kept.
//! It is a bundle of its own, so that a lab's first frame does not wait for it.

#![cfg(target_arch = "wasm32")]

mod checker;
mod editor;
mod exercise;
mod lab_editor;
mod library;
mod offline;
mod progress;
mod question;
mod report;
mod safekeeping;
mod store;
mod transfer;

use std::rc::Rc;

use gloo_events::EventListener;
use protocol::channel::Channel;
use wasm_bindgen::prelude::*;
use web_sys::{Element, Event, EventTarget};

/// `library` holds the book's shaders. `worker_script` is the address of `start.js`, and `root`
/// that of the book.
#[wasm_bindgen]
pub fn start(
    footer: &Element,
    library: &[u8],
    import_code_mirror: js_sys::Function,
    worker_script: String,
    root: String,
) {
    console_error_panic_hook::set_once();
    library::set(library);
    editor::IMPORT_CODE_MIRROR.set(Some(import_code_mirror));
    protocol::worker::set_script(worker_script);
    store::watch_other_tabs();
    for element in dom::find_all(&dom::page(), "particle-exercise") {
        exercise::attach(element);
    }
    for element in dom::find_all(&dom::page(), "particle-question") {
        question::attach(element);
    }
    progress::attach(footer);
    transfer::attach(footer);
    safekeeping::attach(footer);
    wasm_bindgen_futures::spawn_local(offline::keep(footer.clone(), root));
}

/// Takes the function that answers requests to a lab, and gives the one for its editor.
#[wasm_bindgen(js_name = attachLab)]
pub fn attach_lab(root: Element, lab: js_sys::Function) -> JsValue {
    let receive = lab_editor::attach(root, Channel::new(lab));
    Closure::wrap(receive).into_js_value()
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
