//! Guards against the two ways in which a browser loses work:
//! it refuses to store it, or deletes it later.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use coursework::store::Store;
use dom::Region;
use gloo_events::{EventListener, EventListenerOptions};
use js_sys::{Date, Promise};
use maud::html;
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::spawn_local;
use web_sys::{Element, Event, StorageManager};

use crate::listen;
use crate::store::{self, STORE};

pub const REMINDER: &str = "This browser may delete saved work, and no export has your latest.";

/// The key of the time at which lasting storage was last asked for.
const ASKED: &str = "particle-lab-asked";
/// Firefox puts the question to the reader, who should not meet it on every page.
const MILLISECONDS_BETWEEN_ASKING: f64 = 7.0 * 24.0 * 3600.0 * 1000.0;

thread_local! {
    /// The browser has not promised to keep what is stored.
    static MAY_BE_DELETED: Cell<bool> = const { Cell::new(false) };
    /// The entry that the reader last worked on.
    static LATEST: RefCell<String> = RefCell::default();
    static HAS_ASKED: Cell<bool> = const { Cell::new(false) };
    /// Set only while it is needed, since it keeps a page out of Firefox's back-forward cache.
    static BEFORE_UNLOAD: RefCell<Option<EventListener>> = const { RefCell::new(None) };
}

pub fn attach(footer: &Element) {
    EventListener::new(&dom::document(), store::SAVED, |_| guard_against_leaving()).forget();
    if let Some(element) = dom::find(footer, ".work-reminder") {
        let reminder = Rc::new(Region::new(element));
        listen(&reminder, &dom::document(), store::SAVED, |reminder, _| {
            reminder.show(html! { @if is_export_due() { (REMINDER) } });
        });
    }
    spawn_local(note_persistence(StorageManager::persisted));
}

/// Call it when the reader changes an entry's code.
pub fn note_work(id: &str) {
    LATEST.set(id.to_owned());
    ask_for_lasting_storage();
}

/// Call it only once there is work to keep, so that the reader can see why a browser asks.
pub fn ask_for_lasting_storage() {
    if HAS_ASKED.replace(true) {
        return;
    }
    let Ok(Some(storage)) = dom::window().local_storage() else {
        return;
    };
    let last: Option<f64> = storage
        .get_item(ASKED)
        .ok()
        .flatten()
        .and_then(|time| time.parse().ok());
    if last.is_none_or(|last| Date::now() - last > MILLISECONDS_BETWEEN_ASKING) {
        // A full storage is worth keeping too.
        let _ = storage.set_item(ASKED, &Date::now().to_string());
        spawn_local(note_persistence(StorageManager::persist));
    }
}

/// Takes `persist` or `persisted`, each of which resolves to whether the storage will last.
async fn note_persistence(call: fn(&StorageManager) -> Result<Promise, JsValue>) {
    // A page that came over plain HTTP has no manager, and the call fails.
    let lasts = match call(&dom::window().navigator().storage()) {
        Ok(promise) => promise.await.is_ok_and(|answer| answer.is_truthy()),
        Err(_) => false,
    };
    MAY_BE_DELETED.set(!lasts);
    dom::announce(&dom::document(), store::SAVED);
}

fn is_export_due() -> bool {
    let ids = STORE.with_borrow(Store::ids);
    MAY_BE_DELETED.get() && ids.iter().any(|id| has_unexported_code(id))
}

fn has_unexported_code(id: &str) -> bool {
    !STORE.with_borrow(|store| store.unexported(id)).is_empty()
}

/// Only the editor that is in use reminds the reader, and not while it shows a storage error.
pub fn reminds_at(id: &str) -> bool {
    MAY_BE_DELETED.get()
        && LATEST.with_borrow(|latest| latest == id)
        && store::error(id).is_none()
        && has_unexported_code(id)
}

fn guard_against_leaving() {
    if !STORE.with_borrow(Store::would_lose_code) {
        BEFORE_UNLOAD.set(None);
        return;
    }
    let ask_first = |event: &Event| {
        STORE.with_borrow_mut(Store::retry);
        if STORE.with_borrow(Store::would_lose_code) {
            event.prevent_default();
        }
    };
    let options = EventListenerOptions::enable_prevent_default();
    let listener =
        EventListener::new_with_options(&dom::window(), "beforeunload", options, ask_first);
    BEFORE_UNLOAD.set(Some(listener));
}
