//! Short forms of the DOM calls that cannot fail on the HTML that we generate.

use wasm_bindgen::{JsCast, UnwrapThrowExt};
use web_sys::{Document, Element, Window};

pub fn window() -> Window {
    web_sys::window().unwrap_throw()
}

pub fn document() -> Document {
    window().document().unwrap_throw()
}

pub fn find<T: JsCast>(root: &Element, selector: &str) -> Option<T> {
    root.query_selector(selector).unwrap_throw().map(JsCast::unchecked_into)
}

pub fn find_all(root: &Element, selector: &str) -> Vec<Element> {
    let nodes = root.query_selector_all(selector).unwrap_throw();
    (0..nodes.length()).filter_map(|index| nodes.item(index)).map(JsCast::unchecked_into).collect()
}

pub fn attribute(element: &Element, name: &str) -> String {
    element.get_attribute(name).unwrap_or_default()
}

pub fn set_attribute(element: &Element, name: &str, value: &str) {
    element.set_attribute(name, value).unwrap_throw();
}

/// The nearest element, from an event's target outwards, that has this attribute; and its value.
pub fn target_with(event: &web_sys::Event, name: &str) -> Option<(Element, String)> {
    let element = event.target()?.dyn_into::<Element>().ok()?.closest(&format!("[{name}]")).ok()??;
    let value = attribute(&element, name);
    Some((element, value))
}
