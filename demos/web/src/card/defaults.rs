//! The settings that a lab starts with, and whether a slow device may lower its count.

use lab::control::ValueError;
use lab::standard::COUNT;
use lab::{Demo, Settings};
use wasm_bindgen::UnwrapThrowExt;
use web_sys::UrlSearchParams;

pub struct Defaults {
    /// The chapter's settings, for the code that it came with.
    original: Settings,
    /// Those, for the controls that the code now declares. A link is written against them.
    pub authored: Settings,
    /// Those with a count that suits the device. Reset returns to them.
    for_device: Settings,
    /// The reader or a link asked for the present count. So a slow device does not lower it, and a
    /// link carries it.
    pub count_is_chosen: bool,
}

impl Defaults {
    pub fn new(authored: Settings) -> Self {
        Self {
            original: authored.clone(),
            for_device: authored.clone(),
            authored,
            count_is_chosen: false,
        }
    }

    /// For when an edit has changed what controls there are.
    pub fn redeclare(&mut self, demo: &Demo) {
        self.authored = demo.settings();
        self.authored.carry_over(&self.original);
        self.for_device = self.authored.clone();
    }

    pub fn restore(&mut self, settings: &mut Settings) {
        settings.copy_values(&self.for_device);
        self.count_is_chosen = false;
    }

    /// Takes a query that has been applied, and the errors that it gave.
    pub fn note_query(&mut self, query: &str, errors: &[ValueError]) {
        let parameters = UrlSearchParams::new_with_str(query).unwrap_throw();
        let is_refused = errors.iter().any(|error| match error {
            ValueError::Unreadable { control, .. } => *control == COUNT.name,
            _ => false,
        });
        if parameters.has(&COUNT.name) && !is_refused {
            self.count_is_chosen = true;
        }
    }

    /// Takes the count that a device can comfortably run.
    pub fn lower_count(&mut self, comfortable: u32, settings: &mut Settings) {
        let count = comfortable.min(self.authored.whole(&COUNT));
        self.for_device.set_nearest(&COUNT, count.into());
        if !self.count_is_chosen {
            settings.set_nearest(&COUNT, count.min(settings.whole(&COUNT)).into());
        }
    }
}
