//! Opens a lab's panels, and gives a lab the whole window: for a projector, or inside another site's frame.

use lab::edit::STATUS_EVENT;
use text::suggest::{self, Unknown};
use web_sys::Element;

const MODE: &str = "data-mode";

/// `action` names the button that opens it.
pub fn is_open(root: &Element, action: &str) -> bool {
    dom::attribute(
        &dom::part(root, &format!("[data-action={action}]")),
        "aria-expanded",
    ) == "true"
}

pub fn set_open(root: &Element, action: &str, open: bool) {
    dom::set_attribute(
        &dom::part(root, &format!("[data-action={action}]")),
        "aria-expanded",
        &open.to_string(),
    );
    dom::set_flag(
        &dom::part(
            root,
            if action == "edit" {
                ".lab-editor"
            } else {
                ".lab-inspector"
            },
        ),
        "hidden",
        !open,
    );
    dom::announce(root, STATUS_EVENT);
}

/// The style sheet hides everything else on the page, so the other labs stop.
pub fn enter(root: &Element, mode: &str) -> Result<(), Unknown> {
    suggest::position("mode", mode, ["projector", "embed"].into_iter())?;
    dom::set_attribute(root, MODE, mode);
    if mode == "projector" {
        set_open(root, "edit", true);
        dom::set_attribute(
            &dom::part(root, "[data-action=projector]"),
            "aria-pressed",
            "true",
        );
    }
    dom::window().scroll_to_with_x_and_y(0.0, 0.0);
    Ok(())
}

pub fn is_projecting(root: &Element) -> bool {
    dom::attribute(root, MODE) == "projector"
}

pub fn stop_projecting(root: &Element) {
    dom::set_flag(root, MODE, false);
    dom::set_attribute(
        &dom::part(root, "[data-action=projector]"),
        "aria-pressed",
        "false",
    );
    root.scroll_into_view();
}
