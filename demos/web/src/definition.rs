//! What a lab runs, as its element describes it.

use std::sync::Arc;

use lab::{Demo, Settings};
use wasm_bindgen::JsError;
use web_sys::Element;
use wgsl::Library;

pub struct Definition {
    pub demo: Arc<Demo>,
    /// The shaders that the demo names.
    pub library: Arc<Library>,
    /// With the chapter's ranges and starting values.
    pub settings: Settings,
    /// The file that the editor shows first.
    pub opens: String,
}

impl Definition {
    pub fn read(root: &Element, library: Arc<Library>) -> Result<Self, JsError> {
        let demo = scenes::named(&dom::attribute(root, "demo"))?;
        Ok(Self {
            settings: chapter_settings(root, &demo)?,
            opens: dom::attribute(root, "data-opens"),
            demo,
            library,
        })
    }
}

fn chapter_settings(root: &Element, demo: &Demo) -> Result<Settings, JsError> {
    let mut settings = demo.settings();
    for pair in dom::attribute(root, "data-ranges").split_whitespace() {
        if let Some((name, range)) = pair.split_once('=') {
            settings.narrow(name, range)?;
        }
    }
    let mut errors = settings.set_query(&dom::attribute(root, "data-start"));
    match errors.pop() {
        Some(error) => Err(error.into()),
        None => Ok(settings),
    }
}
