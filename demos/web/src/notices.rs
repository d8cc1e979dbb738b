//! What is written over a lab's canvas: a line of text, and a badge.

use lab::readings::Readings;
use maud::html;
use plan::Tier;
use web_sys::Element;

/// An empty message clears the line.
pub fn say(root: &Element, message: &str) {
    dom::part(root, ".lab-message").set_text_content(Some(message.trim()));
}

/// Adds to the line, so that a link's mistakes are not hidden.
pub fn add(root: &Element, message: &str) {
    say(
        root,
        &format!(
            "{} {message}",
            dom::part(root, ".lab-message")
                .text_content()
                .unwrap_or_default()
        ),
    );
}

/// Says which tier a lab runs on and why, and what it does without.
#[derive(Default)]
pub struct Badge {
    /// The DOM is touched only when this changes.
    shown: Option<BadgeState>,
}

#[derive(Clone, PartialEq)]
struct BadgeState {
    tier: Tier,
    paused: bool,
    stuck: bool,
    left_out: Option<&'static str>,
    concessions: Option<String>,
}

impl Badge {
    pub fn show(
        &mut self,
        root: &Element,
        tier: Tier,
        paused: bool,
        stuck: bool,
        reason: &str,
        readings: &Readings,
    ) {
        let state = BadgeState {
            tier,
            paused,
            stuck,
            left_out: readings.left_out,
            concessions: readings.concessions.clone(),
        };
        if self.shown.replace(state.clone()) == Some(state) {
            return;
        }
        dom::set_attribute(root, "data-tier", tier.name());
        dom::set_attribute(
            root,
            "data-state",
            if paused { "paused" } else { "running" },
        );
        for name in ["aria-label", "title"] {
            dom::set_attribute(
                &dom::part(root, "[data-action=pause]"),
                name,
                if paused { "Run" } else { "Pause" },
            );
        }
        let markup = html! {
            @if tier != Tier::WebGpu {
                b { (tier.label()) } " " span { (reason) @if tier == Tier::Canvas2d { "; no WebGL2 either" } }
                @if let Some(part) = readings.left_out { div { "Leaves out " (part) } }
            }
            @if let Some(given_up) = &readings.concessions { div { "To keep up: " (given_up) } }
            @if stuck { div { "Still working on one frame. Reset, or move a control, to drop it." } }
        };
        dom::part(root, ".lab-tier").set_inner_html(&markup.into_string());
    }
}
