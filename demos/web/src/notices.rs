//! What is written over a lab's canvas: a line of text, and a badge.

use markup::with_code;
use maud::{Markup, html};
use plan::Tier;
use web_sys::Element;

const LINE: &str = ".lab-message";

/// An empty message clears the line.
pub fn say(root: &Element, message: &str) {
    dom::part(root, LINE).set_inner_html(&with_code(message.trim()).0);
}

/// Adds to the line, so that a link's mistakes are not hidden.
pub fn add(root: &Element, message: &str) {
    let line = dom::part(root, LINE);
    let both = format!("{} {}", line.inner_html(), with_code(message).0);
    line.set_inner_html(both.trim());
}

/// Says which tier a lab runs on and why, and what it does without.
#[derive(Default)]
pub struct Badge {
    /// The DOM is touched only when this changes.
    shown: Option<BadgeState>,
}

#[derive(PartialEq)]
pub struct BadgeState {
    pub tier: Tier,
    pub is_paused: bool,
    pub is_stuck: bool,
    /// What this tier cannot draw.
    pub left_out: Option<&'static str>,
    /// What the governor has given up.
    pub concessions: Option<String>,
}

impl Badge {
    /// `fallback_reason` says why WebGPU is not in use.
    pub fn show(&mut self, root: &Element, state: BadgeState, fallback_reason: &str) {
        if self.shown.as_ref() == Some(&state) {
            return;
        }
        let (name, button_label) = if state.is_paused {
            ("paused", "Run")
        } else {
            ("running", "Pause")
        };
        dom::set_attribute(root, "data-tier", state.tier.name());
        dom::set_attribute(root, "data-state", name);
        let button = dom::part(root, "[data-action=pause]");
        dom::set_attribute(&button, "aria-label", button_label);
        dom::set_attribute(&button, "title", button_label);
        dom::part(root, ".lab-tier").set_inner_html(&markup(&state, fallback_reason).0);
        self.shown = Some(state);
    }
}

fn markup(state: &BadgeState, fallback_reason: &str) -> Markup {
    html! {
        @if state.tier != Tier::WebGpu {
            b { (state.tier.label()) }
            " "
            span {
                (fallback_reason)
                @if state.tier == Tier::Canvas2d { "; no WebGL2 either" }
            }
            @if let Some(part) = state.left_out {
                div { "Leaves out " (part) }
            }
        }
        @if let Some(given_up) = &state.concessions {
            div { "To keep up: " (given_up) }
        }
        @if state.is_stuck {
            div { "Still working on one frame. Reset, or move a control, to drop it." }
        }
    }
}
