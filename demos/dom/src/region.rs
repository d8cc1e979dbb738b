//! A part of the page that is rewritten only when its contents change. Writing the same again would
//! close a menu, drop the focus, and have a screen reader repeat itself.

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
        let html = markup.into_string();
        if *self.html.borrow() != html {
            self.element.set_inner_html(&html);
            self.html.replace(html);
        }
    }
}
