//! Exports the reader's work to a file, and imports it.

use std::rc::Rc;

use coursework::store::{LARGEST_IMPORT, Store, StoreError};
use gloo_timers::callback::Timeout;
use maud::{Markup, html};
use wasm_bindgen::{JsCast, UnwrapThrowExt};
use web_sys::{Blob, Element, HtmlInputElement, Url};

use crate::store::{self, STORE};
use crate::{listen, safekeeping};

pub fn attach(footer: &Element) {
    let Some(bar) = dom::find::<Element>(footer, ".work-transfer").map(Rc::new) else {
        return;
    };
    listen(&bar, &dom::part(&bar, "button"), "click", |_, _| export());
    listen(&bar, &bar, "change", |bar, _| {
        wasm_bindgen_futures::spawn_local(import(bar))
    });
}

pub fn export() {
    let json = STORE.with_borrow_mut(Store::export);
    save_text(&json, "particle-lab-work.json");
    dom::announce(&dom::document(), store::SAVED);
}

/// For an editor, which handles its clicks.
pub fn button() -> Markup {
    html! { button type="button" data-work="export" { "Export" } }
}

pub fn save_text(text: &str, file_name: &str) {
    let blob = Blob::new_with_str_sequence(&js_sys::Array::of1(&text.into())).unwrap_throw();
    let url = Url::create_object_url_with_blob(&blob).unwrap_throw();
    dom::download(&url, file_name);
    // Nothing says when the download has finished with it.
    Timeout::new(60_000, move || Url::revoke_object_url(&url).unwrap_throw()).forget();
}

async fn import(bar: Rc<Element>) {
    let input: HtmlInputElement = dom::part(&bar, "input").unchecked_into();
    let Some(file) = input.files().and_then(|files| files.get(0)) else {
        return;
    };
    let outcome = if file.size() > LARGEST_IMPORT as f64 {
        Err(StoreError::TooLarge)
    } else {
        let text = file.text().await.ok().and_then(|text| text.as_string());
        STORE.with_borrow_mut(|store| store.import(&text.unwrap_or_default()))
    };
    // Otherwise choosing the same file again would do nothing.
    input.set_value("");
    store::announce_replacement();
    let message = match outcome {
        Ok(count) => {
            safekeeping::ask_for_lasting_storage();
            let items = if count == 1 { "item" } else { "items" };
            format!("Imported {count} {items} from {}.", file.name())
        }
        Err(error) => error.to_string(),
    };
    dom::part(&bar, "[role=status]").set_text_content(Some(&message));
}
