//! Gives a lab the whole window. The style sheet hides everything else, so the other labs stop.

use text::suggest::{self, Unknown};
use web_sys::Element;

use crate::card::Card;

const ATTRIBUTE: &str = "data-mode";

#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    Projector,
    /// Inside another site's frame.
    Embed,
}

impl Mode {
    const ALL: [Self; 2] = [Self::Projector, Self::Embed];

    fn name(self) -> &'static str {
        match self {
            Self::Projector => "projector",
            Self::Embed => "embed",
        }
    }

    pub fn named(name: &str) -> Result<Self, Unknown> {
        let names = Self::ALL.into_iter().map(Self::name);
        Ok(Self::ALL[suggest::position("mode", name, names)?])
    }
}

pub fn current(root: &Element) -> Option<Mode> {
    Mode::named(&root.get_attribute(ATTRIBUTE)?).ok()
}

pub fn enter(card: &Card, mode: Mode) {
    dom::set_attribute(&card.root, ATTRIBUTE, mode.name());
    if mode == Mode::Projector {
        card.set_editor_open(true);
        dom::set_attribute(&projector_button(&card.root), "aria-pressed", "true");
    }
    dom::window().scroll_to_with_x_and_y(0.0, 0.0);
}

pub fn leave(root: &Element) {
    dom::set_flag(root, ATTRIBUTE, false);
    dom::set_attribute(&projector_button(root), "aria-pressed", "false");
    root.scroll_into_view();
}

fn projector_button(root: &Element) -> Element {
    dom::part(root, "[data-action=projector]")
}
