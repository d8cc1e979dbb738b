//! Remembers the choice made in a prediction question. CSS shows the reason.

use std::rc::Rc;

use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlInputElement};

use crate::{listen, store};

pub fn attach(root: Element) {
    let root = Rc::new(root);
    // The reader may have been quicker than this bundle.
    if dom::find::<Element>(&root, ":checked").is_some() {
        save(&root)
    } else {
        load(&root)
    }
    listen(&root, &dom::document(), store::REPLACED, |root, _| {
        load(&root)
    });
    listen(&root, &root, "change", |root, _| save(&root));
}

fn load(root: &Element) {
    let entry = store::read(&root.id());
    let error = store::error(&root.id());
    for (number, input) in (0..).zip(dom::find_all(root, "input")) {
        input
            .unchecked_into::<HtmlInputElement>()
            .set_checked(entry.choice == Some(number));
    }
    dom::set_flag(root, "data-solved", entry.solved);
    dom::part(root, ".question-error")
        .set_text_content(error.map(|error| error.to_string()).as_deref());
}

fn save(root: &Element) {
    let choice = dom::find::<HtmlInputElement>(root, ":checked")
        .and_then(|input| input.value().parse().ok());
    let right = dom::find::<Element>(root, "[data-right] :checked").is_some();
    store::update(&root.id(), |entry| {
        entry.choice = choice;
        entry.solved |= right;
    });
    load(root);
}
