//! The page's one store, in `localStorage`.

use std::cell::RefCell;

use coursework::entry::Entry;
use coursework::store::{Storage, Store, StoreError};
use gloo_events::EventListener;

use crate::library;

/// Sent to the document when work may have changed behind an editor's back.
pub const REPLACED: &str = "work-replaced";
/// Sent to the document after that, after every save, and when work becomes more or less safe.
pub const SAVED: &str = "work-saved";

/// `None` if the browser refuses it.
pub struct LocalStorage(Option<web_sys::Storage>);

impl LocalStorage {
    fn new() -> Self {
        Self(dom::window().local_storage().ok().flatten())
    }
}

impl Storage for LocalStorage {
    fn keys(&self) -> Vec<String> {
        let Some(storage) = &self.0 else {
            return Vec::new();
        };
        (0..storage.length().unwrap_or(0))
            .filter_map(|index| storage.key(index).ok()?)
            .collect()
    }

    fn get(&self, key: &str) -> Option<String> {
        self.0.as_ref()?.get_item(key).ok()?
    }

    fn set(&mut self, key: &str, value: &str) -> Result<(), StoreError> {
        let storage = self.0.as_ref().ok_or(StoreError::Blocked)?;
        storage.set_item(key, value).map_err(|_| StoreError::Full)
    }
}

thread_local! {
    pub static STORE: RefCell<Store<LocalStorage>> =
        RefCell::new(Store::new(LocalStorage::new(), library::book().clone()));
}

pub fn read(id: &str) -> Entry {
    STORE.with_borrow(|store| store.read(id))
}

/// Why it cannot be read, or has not been saved.
pub fn error(id: &str) -> Option<StoreError> {
    STORE.with_borrow(|store| store.error(id))
}

pub fn update(id: &str, change: impl FnOnce(&mut Entry)) {
    STORE.with_borrow_mut(|store| store.update(id, change));
    dom::announce(&dom::document(), SAVED);
}

pub fn announce_replacement() {
    dom::announce(&dom::document(), REPLACED);
    dom::announce(&dom::document(), SAVED);
}

pub fn watch_other_tabs() {
    // A page that comes back from the history has missed the events in between.
    for name in ["storage", "pageshow"] {
        EventListener::new(&dom::window(), name, |_| announce_replacement()).forget();
    }
}
