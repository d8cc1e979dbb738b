//! The page's one shelf, in `localStorage`.

use std::cell::RefCell;

use coursework::entry::Entry;
use coursework::shelf::{Shelf, Storage, Trouble};
use gloo_events::EventListener;

/// Sent to the document when work may have changed behind an editor's back.
pub const REPLACED: &str = "work-replaced";
/// Sent to the document after that, after every save, and when work becomes more or less safe.
pub const SAVED: &str = "work-saved";

/// `None` if the browser refuses it.
pub struct Local(Option<web_sys::Storage>);

impl Storage for Local {
    fn keys(&self) -> Vec<String> {
        let each = |storage: &web_sys::Storage| {
            (0..storage.length().unwrap_or(0))
                .filter_map(|index| storage.key(index).ok()?)
                .collect()
        };
        self.0.as_ref().map_or_else(Vec::new, each)
    }

    fn get(&self, key: &str) -> Option<String> {
        self.0.as_ref()?.get_item(key).ok()?
    }

    fn set(&mut self, key: &str, value: &str) -> Result<(), Trouble> {
        self.0
            .as_ref()
            .ok_or(Trouble::Blocked)?
            .set_item(key, value)
            .map_err(|_| Trouble::Full)
    }
}

thread_local! {
    pub static SHELF: RefCell<Shelf<Local>> = RefCell::new(Shelf::new(Local(dom::window().local_storage().ok().flatten())));
}

pub fn read(id: &str) -> Entry {
    SHELF.with_borrow(|shelf| shelf.read(id))
}

/// Why it cannot be read, or has not been saved.
pub fn trouble(id: &str) -> Option<Trouble> {
    SHELF.with_borrow(|shelf| shelf.trouble(id))
}

pub fn update(id: &str, change: impl FnOnce(&mut Entry)) {
    SHELF.with_borrow_mut(|shelf| shelf.update(id, change));
    dom::announce(&dom::document(), SAVED);
}

pub fn announce_replacement() {
    [REPLACED, SAVED]
        .into_iter()
        .for_each(|name| dom::announce(&dom::document(), name));
}

pub fn watch_other_tabs() {
    // A page that comes back from the history has missed the events in between.
    for name in ["storage", "pageshow"] {
        EventListener::new(&dom::window(), name, |_| announce_replacement()).forget();
    }
}
