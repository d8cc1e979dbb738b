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
    fn update(&mut self, latest: Option<&T>) -> bool {
        let changed = self.shown.as_ref() != latest;
        if changed {
            self.shown = latest.cloned();
        }
        changed
    }
}

pub struct Instruments {
    readouts: Vec<Instrument<Value>>,
    diagram: Option<Instrument<Diagram>>,
    /// What the page has in the diagram's place while there is none.
    placeholder: String,
}

impl Instruments {
    pub fn new(root: &Element, demo: &Demo) -> Result<Self, Unknown> {
        let readout = |element: Element| {
            Ok(Instrument {
                name: demo.readout(&dom::attribute(&element, "name"))?.name,
                element,
                shown: None,
            })
        };
        let diagram = |element: Element| {
            Ok(Instrument {
                name: demo
                    .diagram(&dom::attribute(&element, "data-diagram"))?
                    .name,
                element,
                shown: None,
            })
        };
        let diagram = dom::find(root, "[data-diagram]").map(diagram).transpose()?;
        Ok(Self {
            readouts: dom::find_all(root, "output")
                .into_iter()
                .map(readout)
                .collect::<Result<_, _>>()?,
            placeholder: diagram
                .as_ref()
                .map(|diagram| diagram.element.inner_html())
                .unwrap_or_default(),
            diagram,
        })
    }

    pub fn names(&self) -> Vec<&'static str> {
        self.readouts
            .iter()
            .map(|readout| readout.name)
            .chain(self.diagram.as_ref().map(|diagram| diagram.name))
            .collect()
    }

    pub fn refresh(&mut self, readings: &Readings) {
        for readout in &mut self.readouts {
            let latest = readings.reading(readout.name);
            if readout.update(latest) {
                readout
                    .element
                    .class_list()
                    .toggle_with_force("one", latest == Some(&Value::Count(1)))
                    .unwrap_throw();
                readout.element.set_text_content(Some(
                    &latest.map_or_else(|| NO_READING.to_owned(), Value::to_string),
                ));
            }
        }
        if let Some(figure) = &mut self.diagram
            && figure.update(readings.diagram(figure.name))
        {
            let markup = figure
                .shown
                .as_ref()
                .map(|latest| diagram::markup(latest).into_string());
            figure
                .element
                .set_inner_html(markup.as_ref().unwrap_or(&self.placeholder));
        }
    }
}
