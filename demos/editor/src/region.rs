//! A part of the page that is rewritten only when its contents change.
//! Writing the same again would close a menu, drop the focus, and have a screen reader repeat itself.

use std::cell::RefCell;

use maud::Markup;
use web_sys::Element;

pub struct Region {
    element: Element,
    html: RefCell<String>,
}

impl Region {
    pub fn new(element: Element) -> Self {
        Self {
            element,
            html: RefCell::default(),
        }
    }

    pub fn show(&self, markup: Markup) {
        if self.html.replace(markup.0.clone()) != markup.0 {
            self.element.set_inner_html(&markup.0);
        }
    }
}
