//! Keeps a lab's sliders, fields and switches in step with its settings.

use lab::control::{Control, Kind, ValueError};
use lab::{Lab, Settings};
use maud::html;
use wasm_bindgen::{JsCast, UnwrapThrowExt};
use web_sys::{Element, HtmlInputElement, HtmlSelectElement};

/// Writes the settings into every control, but for a slider that is being dragged.
pub fn show(root: &Element, lab: &Lab, dragged: Option<&Element>) {
    let settings = &lab.settings;
    for control in settings.controls() {
        let name = &control.name;
        if let Some(field) = field(root, name) {
            show_field(&field, control, settings);
        }
        if let Some(slider) = dom::find(root, &format!("[data-slider='{name}']")) {
            show_slider(&slider, control, settings, dragged);
        }
    }
    if let Some(menu) = dom::find::<HtmlSelectElement>(root, "[data-presets]") {
        menu.set_value(current_preset(lab).unwrap_or_default());
    }
}

/// Where a control's value is typed or chosen, if the lab shows it.
pub fn field(root: &Element, name: &str) -> Option<Element> {
    dom::find(root, &format!(".lab-controls [name='{name}']"))
}

/// Shows these controls in place of those that were there.
pub fn replace(root: &Element, controls: &[Control], settings: &Settings) {
    for old in dom::find_all(root, ".lab-controls > .lab-control") {
        old.remove();
    }
    let new = html! { @for control in controls { (markup::control(control, settings)) } };
    dom::part(root, ".lab-controls")
        .insert_adjacent_html("afterbegin", &new.0)
        .unwrap_throw();
}

fn show_field(field: &Element, control: &Control, settings: &Settings) {
    let input: &HtmlInputElement = field.unchecked_ref();
    let menu: &HtmlSelectElement = field.unchecked_ref();
    match control.kind {
        Kind::Number { .. } => input.set_value(&settings.text(control)),
        Kind::Choice(_) => menu.set_value(&settings.text(control)),
        Kind::Switch { .. } => input.set_checked(settings.is_on(control)),
    }
    if settings.is_fixed(control) {
        dom::set_attribute(field, "disabled", "");
        dom::set_attribute(field, "title", "This makes no difference on this device.");
    }
    if let Some(cell) = control.cell {
        let style = format!("--value:{}", settings.number(control));
        dom::set_attribute(field, "style", &style);
        input.set_disabled(!settings.uses_cell(cell));
    }
}

fn show_slider(
    input: &HtmlInputElement,
    control: &Control,
    settings: &Settings,
    dragged: Option<&Element>,
) {
    let Some(slider) = settings.slider(control) else {
        return;
    };
    dom::set_attribute(input, "aria-valuetext", &settings.text(control));
    if Some(input.as_ref()) != dragged {
        input.set_max(&slider.last_notch().to_string());
        input.set_value_as_number(slider.notch(settings.number(control)));
    }
}

/// The query of the preset that would change nothing.
fn current_preset(lab: &Lab) -> Option<&str> {
    for preset in lab.demo().presets_within(&lab.settings) {
        let mut applied = lab.settings.clone();
        applied.set_query(preset.query);
        if applied == lab.settings {
            return Some(preset.query);
        }
    }
    None
}

pub fn read_slider(input: &Element, name: &str, settings: &mut Settings) {
    if let Ok(control) = &settings.control(name)
        && let Some(slider) = settings.slider(control)
    {
        let notch = input.unchecked_ref::<HtmlInputElement>().value_as_number();
        settings.set_nearest(control, slider.value(notch));
    }
}

pub fn read_field(field: &Element, name: &str, settings: &mut Settings) -> Result<(), ValueError> {
    let text = match field.dyn_ref::<HtmlInputElement>() {
        Some(switch) if switch.type_() == "checkbox" => switch.checked().to_string(),
        Some(input) => input.value(),
        None => field.unchecked_ref::<HtmlSelectElement>().value(),
    };
    settings.set(name, &text)
}
