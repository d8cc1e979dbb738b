//! Short forms of the DOM calls that cannot fail on the HTML that we generate.

#![cfg(target_arch = "wasm32")]

mod region;

use wasm_bindgen::{JsCast, UnwrapThrowExt};
use web_sys::{Document, Element, Url, Window};

pub use region::Region;

/// Events that a widget must keep from mdBook, which turns the page on arrow keys, opens search on
/// S, and opens its sidebar on a swipe.
pub const MDBOOK_GESTURES: [&str; 3] = ["keydown", "touchstart", "touchmove"];

pub fn window() -> Window {
    web_sys::window().unwrap_throw()
}

pub fn document() -> Document {
    window().document().unwrap_throw()
}

/// Since the page opened.
pub fn milliseconds() -> f64 {
    window().performance().unwrap_throw().now()
}

pub fn find<T: JsCast>(root: &Element, selector: &str) -> Option<T> {
    root.query_selector(selector)
        .unwrap_throw()
        .map(JsCast::unchecked_into)
}

pub fn find_all(root: &Element, selector: &str) -> Vec<Element> {
    let nodes = root.query_selector_all(selector).unwrap_throw();
    (0..nodes.length())
        .filter_map(|index| nodes.item(index))
        .map(JsCast::unchecked_into)
        .collect()
}

pub fn attribute(element: &Element, name: &str) -> String {
    element.get_attribute(name).unwrap_or_default()
}

pub fn set_attribute(element: &Element, name: &str, value: &str) {
    element.set_attribute(name, value).unwrap_throw();
}

/// The nearest element, from an event's target outwards, that has this attribute; and its value.
pub fn target_with(event: &web_sys::Event, name: &str) -> Option<(Element, String)> {
    let element = event
        .target()?
        .dyn_into::<Element>()
        .ok()?
        .closest(&format!("[{name}]"))
        .ok()??;
    let value = attribute(&element, name);
    Some((element, value))
}

/// A part that the preprocessor always writes.
pub fn part(root: &Element, selector: &str) -> Element {
    find(root, selector).unwrap_throw()
}

pub fn page() -> Element {
    document().document_element().unwrap_throw()
}

pub fn set_flag(element: &Element, name: &str, on: bool) {
    element.toggle_attribute_with_force(name, on).unwrap_throw();
}

pub fn address() -> Url {
    Url::new(&window().location().href().unwrap_throw()).unwrap_throw()
}

/// Sends an event with no data. Its listeners have run by the time this returns.
pub fn announce(target: &web_sys::EventTarget, name: &str) {
    target
        .dispatch_event(&web_sys::Event::new(name).unwrap_throw())
        .unwrap_throw();
}

pub fn download(url: &str, file_name: &str) {
    let link = document().create_element("a").unwrap_throw();
    set_attribute(&link, "href", url);
    set_attribute(&link, "download", file_name);
    link.unchecked_into::<web_sys::HtmlElement>().click();
}
