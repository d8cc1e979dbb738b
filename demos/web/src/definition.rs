//! What a lab runs, as its element describes it.

use std::sync::Arc;

use lab::program::Program;
use lab::{Demo, Settings};
use wasm_bindgen::JsError;
use web_sys::Element;
use wgsl::Library;

pub struct Definition {
    pub demo: Arc<Demo>,
    /// What the demo was made from, if it is not one of the catalogue's.
    pub program: Option<Arc<Program>>,
    /// The book's shaders.
    pub book: Arc<Library>,
    /// With the chapter's ranges and starting values.
    pub settings: Settings,
    /// The file that the editor shows first.
    pub opens: String,
}

impl Definition {
    pub fn read(
        root: &Element,
        book: Arc<Library>,
        program: Option<Arc<Program>>,
    ) -> Result<Self, JsError> {
        let demo = match &program {
            Some(program) => Arc::new(program.demo()),
            None => scenes::named(&dom::attribute(root, "demo"))?,
        };
        Ok(Self {
            settings: chapter_settings(root, &demo)?,
            opens: dom::attribute(root, "data-opens"),
            demo,
            program,
            book,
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
