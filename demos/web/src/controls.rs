//! Keeps a lab's sliders, fields and switches in step with its settings.

use lab::control::{Kind, ValueError};
use lab::{Lab, Settings};
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlInputElement, HtmlSelectElement};

/// Writes the settings into every control but `except`.
pub fn show(root: &Element, lab: &Lab, except: Option<&Element>) {
    let settings = &lab.settings;
    for control in settings.controls() {
        let Some(field) =
            dom::find::<Element>(root, &format!(".lab-controls [name='{}']", control.name))
        else {
            continue;
        };
        match control.kind {
            Kind::Number { .. } => field
                .unchecked_ref::<HtmlInputElement>()
                .set_value(&settings.text(control)),
            Kind::Choice(_) => field
                .unchecked_ref::<HtmlSelectElement>()
                .set_value(&settings.text(control)),
            Kind::Switch { .. } => field
                .unchecked_ref::<HtmlInputElement>()
                .set_checked(settings.is_on(control)),
        }
        if settings.is_fixed(control) {
            dom::set_attribute(&field, "disabled", "");
            dom::set_attribute(&field, "title", "This makes no difference on this device.");
        }
        if let Some(cell) = control.cell {
            dom::set_attribute(
                &field,
                "style",
                &format!("--value:{}", settings.number(control)),
            );
            field
                .unchecked_ref::<HtmlInputElement>()
                .set_disabled(!settings.uses_cell(cell));
        }
        let input =
            dom::find::<HtmlInputElement>(root, &format!("[data-slider='{}']", control.name));
        if let (Some(input), Some(slider)) = (input, settings.slider(control)) {
            dom::set_attribute(&input, "aria-valuetext", &settings.text(control));
            if Some(input.as_ref()) != except {
                input.set_max(&slider.last_notch().to_string());
                input.set_value_as_number(slider.notch(settings.number(control)));
            }
        }
    }

    if let Some(menu) = dom::find::<HtmlSelectElement>(root, "[data-presets]") {
        let current = lab
            .demo()
            .presets_within(settings)
            .into_iter()
            .find(|preset| {
                let mut applied = settings.clone();
                applied.set_query(preset.query);
                applied == *settings
            });
        menu.set_value(current.map_or("", |preset| preset.query));
    }
}

pub fn read_slider(input: &Element, name: &str, settings: &mut Settings) {
    if let Ok(control) = &settings.control(name)
        && let Some(slider) = settings.slider(control)
    {
        settings.set_nearest(
            control,
            slider.value(input.unchecked_ref::<HtmlInputElement>().value_as_number()),
        );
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
