//! HTML that more than one crate writes: a control, for the build and for a page whose program has
//! been edited, and a message.

use lab::Settings;
use lab::control::{Control, Kind};
use maud::{Markup, html};

pub fn control(control: &Control, settings: &Settings) -> Markup {
    let value = settings.text(control);
    html! {
        @match control.kind {
            Kind::Number { unit, .. } => div.lab-control {
                span.lab-name { (control.label) " " small { (unit) } }
                @if let Some(slider) = settings.slider(control) {
                    input type="range" data-slider=(control.name) min="0"
                        max=(slider.last_notch()) autocomplete="off"
                        value=(slider.notch(settings.number(control)))
                        aria-label=(control.label) aria-valuetext=(value);
                }
                input type="text" name=(control.name) value=(value) autocomplete="off"
                    spellcheck="false" aria-label={ (control.label) ", exact value" };
            },
            Kind::Choice(options) => label.lab-control {
                span.lab-name { (control.label) }
                select name=(control.name) autocomplete="off" {
                    @for option in options { option selected[*option == value] { (option) } }
                }
            },
            Kind::Switch { bug } => label.lab-control.lab-bug[bug] {
                input type="checkbox" role="switch" name=(control.name)
                    checked[settings.is_on(control)] autocomplete="off";
                span { @if bug { b { "Bug: " } } (control.label) }
            },
        }
    }
}

/// Sets what lies between backticks as code.
pub fn with_code(text: &str) -> Markup {
    html! {
        @for (at, part) in text.split('`').enumerate() {
            @if at % 2 == 1 { code { (part) } } @else { (part) }
        }
    }
}
