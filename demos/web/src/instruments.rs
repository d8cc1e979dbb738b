//! The readout and the diagram under a canvas.

use lab::Demo;
use lab::diagram::Diagram;
use lab::readings::{NO_READING, Readings, Value};
use text::suggest::Unknown;
use wasm_bindgen::UnwrapThrowExt;
use web_sys::Element;

use crate::diagram;

/// An element, and what it shows now. The DOM is touched only when that changes.
struct Instrument<T> {
    name: &'static str,
    element: Element,
    shown: Option<T>,
}

impl<T: Clone + PartialEq> Instrument<T> {
    fn new(name: &'static str, element: Element) -> Self {
        Self {
            name,
            element,
            shown: None,
        }
    }

    /// Returns whether that is a change.
    fn update(&mut self, latest: Option<&T>) -> bool {
        let changed = self.shown.as_ref() != latest;
        if changed {
            self.shown = latest.cloned();
        }
        changed
    }
}

#[derive(Default)]
pub struct Instruments {
    readouts: Vec<Instrument<Value>>,
    diagram: Option<Instrument<Diagram>>,
    /// What the page has in the diagram's place while there is none.
    placeholder: String,
}

impl Instruments {
    pub fn new(root: &Element, demo: &Demo) -> Result<Self, Unknown> {
        let mut instruments = Self::default();
        for element in dom::find_all(root, "output") {
            let readout = demo.readout(&dom::attribute(&element, "name"))?;
            instruments
                .readouts
                .push(Instrument::new(readout.name, element));
        }
        if let Some(element) = dom::find::<Element>(root, "[data-diagram]") {
            let figure = demo.diagram(&dom::attribute(&element, "data-diagram"))?;
            instruments.placeholder = element.inner_html();
            instruments.diagram = Some(Instrument::new(figure.name, element));
        }
        Ok(instruments)
    }

    pub fn names(&self) -> Vec<&'static str> {
        let mut names: Vec<_> = self.readouts.iter().map(|readout| readout.name).collect();
        if let Some(diagram) = &self.diagram {
            names.push(diagram.name);
        }
        names
    }

    pub fn refresh(&mut self, readings: &Readings) {
        for readout in &mut self.readouts {
            let latest = readings.reading(readout.name);
            if readout.update(latest) {
                write_reading(&readout.element, latest);
            }
        }
        if let Some(figure) = &mut self.diagram
            && figure.update(readings.diagram(figure.name))
        {
            match &figure.shown {
                Some(latest) => figure.element.set_inner_html(&diagram::markup(latest).0),
                None => figure.element.set_inner_html(&self.placeholder),
            }
        }
    }
}

fn write_reading(output: &Element, value: Option<&Value>) {
    // The style sheet puts the label into the singular.
    let is_one = value == Some(&Value::Count(1));
    output
        .class_list()
        .toggle_with_force("one", is_one)
        .unwrap_throw();
    match value {
        Some(value) => output.set_text_content(Some(&value.to_string())),
        None => output.set_text_content(Some(NO_READING)),
    }
}
