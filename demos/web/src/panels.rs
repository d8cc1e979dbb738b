//! The panels that open under a lab.

use web_sys::Element;

#[derive(Clone, Copy)]
pub enum Panel {
    Editor,
    Inspector,
}

impl Panel {
    pub fn is_open(self, root: &Element) -> bool {
        !self.body(root).has_attribute("hidden")
    }

    pub fn set_open(self, root: &Element, open: bool) {
        dom::set_attribute(&self.button(root), "aria-expanded", &open.to_string());
        dom::set_flag(&self.body(root), "hidden", !open);
    }

    fn button(self, root: &Element) -> Element {
        match self {
            Self::Editor => dom::part(root, "[data-action=edit]"),
            Self::Inspector => dom::part(root, "[data-action=inspect]"),
        }
    }

    fn body(self, root: &Element) -> Element {
        match self {
            Self::Editor => dom::part(root, ".lab-editor"),
            Self::Inspector => dom::part(root, ".lab-inspector"),
        }
    }
}
