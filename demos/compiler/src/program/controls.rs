//! Reads the header's `controls`.

use analysis::{Finding, Source};
use lab::control::Range;
use lab::program::{Slider, Uniform, Value};
use text::Name;
use wgsl::layout::Scalar;

use super::header::Node;

const KEYS: [&str; 5] = ["start", "range", "label", "unit", "step"];
const MOST_CONTROLS: usize = 64;
/// Formulas use the first three, and links the last.
const RESERVED: [&str; 4] = ["width", "height", "PI", "lab"];

pub struct Written<'a> {
    node: Node<'a>,
    pub slider: Slider,
}

/// Each is a whole number until [`fit_to_members`] says otherwise.
pub fn read(controls: Option<Node>) -> Result<Vec<Written>, Finding> {
    let Some(controls) = controls else {
        return Ok(Vec::new());
    };
    let nodes = controls.entries()?;
    if let Some(extra) = nodes.get(MOST_CONTROLS) {
        return Err(extra.mistake(format!(
            "there are more controls than the limit of {MOST_CONTROLS}"
        )));
    }
    let mut written = Vec::new();
    for node in nodes {
        let slider = slider(node)?;
        written.push(Written { node, slider });
    }
    Ok(written)
}

fn slider(node: Node) -> Result<Slider, Finding> {
    let name = name(node)?;
    if node.value().is_table() {
        node.allow("key of a control", &KEYS)?;
    }
    let (Some(start), Some(range)) = (node.get("start"), node.get("range")) else {
        let advice = "needs a `start` and a `range`, as in `{ start = 5, range = [1, 10] }`";
        return Err(node.mistake(format!("the control `{name}` {advice}")));
    };
    let [least, most] = range.pair("two numbers, as in `[1, 10]`")?;
    let value = start.number()?;
    let least = least.number()?;
    let most = most.number()?;
    if least >= most {
        return Err(range.mistake(format!("the range of `{name}` must run upwards")));
    }
    if !(least..=most).contains(&value) {
        return Err(start.mistake(format!(
            "`{name}` starts at {value}, outside its range of {least} to {most}"
        )));
    }
    Ok(Slider {
        name,
        label: node.get("label").map_or(Ok(label(name)), Node::name)?,
        unit: node.get("unit").map_or(Ok(Name::default()), Node::name)?,
        range: [least, most],
        step: 1.0,
        start: value,
    })
}

fn name(node: Node) -> Result<Name, Finding> {
    let name: Name = node.key.parse().map_err(|error| node.mistake(error))?;
    let is_word = name.starts_with(char::is_alphabetic)
        && name.chars().all(|one| one.is_alphanumeric() || one == '_');
    if !is_word {
        let advice = "start with a letter, and use only letters, digits and `_`";
        return Err(node.mistake(format!("`{name}` cannot be a control: {advice}")));
    }
    if RESERVED.contains(&name.as_str()) {
        return Err(node.mistake(format!(
            "`{name}` has a meaning already, so a control needs another name"
        )));
    }
    Ok(name)
}

/// `turn_rate` becomes `Turn rate`.
fn label(name: Name) -> Name {
    let mut label = name.replace('_', " ");
    if let Some(first) = label.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    Name::new(&label)
}

/// A power of ten that gives at least a hundred notches, and can tell the lowest ones apart.
fn usual_step(range: Range) -> f64 {
    let coarsest = if range.is_logarithmic() {
        range.min
    } else {
        (range.max - range.min) / 100.0
    };
    10f64.powf(coarsest.log10().floor()).min(0.1)
}

/// An `override` is fixed when its kernel is compiled, so its slider would do nothing.
pub fn refuse_overrides(controls: &[Written], source: &Source) -> Result<(), Finding> {
    for Written { node, slider } in controls {
        let name = slider.name;
        let mut overrides = source.module().overrides.iter();
        if overrides.any(|(_, constant)| constant.name.as_deref() == Some(&name)) {
            let advice = "is an `override`, which a control cannot set. Make it a uniform's member";
            return Err(node.mistake(format!("`{name}` {advice}")));
        }
    }
    Ok(())
}

/// Gives each control the type of the uniform member that has its name.
pub fn fit_to_members(controls: &mut [Written], uniforms: &[Uniform]) -> Result<(), Finding> {
    for Written { node, slider } in controls {
        let members = uniforms.iter().flat_map(|uniform| &uniform.members);
        let own = members.filter(|member| member.value == Value::Variable(slider.name));
        let scalars: Vec<Scalar> = own.map(|member| member.scalar).collect();
        let is_float = !scalars.is_empty() && scalars.iter().all(|&scalar| scalar == Scalar::F32);
        let [least, most] = slider.range;
        let name = slider.name;

        let (lowest, highest) = match (is_float, scalars.contains(&Scalar::U32)) {
            (true, _) => (f32::MIN.into(), f32::MAX.into()),
            (false, true) => (0.0, u32::MAX.into()),
            (false, false) => (i32::MIN.into(), i32::MAX.into()),
        };
        if least < lowest || most > highest {
            return Err(node.mistake(format!("the range of `{name}` does not fit its type")));
        }
        let is_whole = [least, most, slider.start]
            .iter()
            .all(|value| value.fract() == 0.0);
        if !is_float && !is_whole {
            return Err(node.mistake(format!(
                "`{name}` is a whole number, unless a uniform has a member `{name}: f32`"
            )));
        }
        slider.step = match node.get("step") {
            Some(step) if is_float && step.number()? > 0.0 && step.number()? <= 1.0 => {
                step.number()?
            }
            Some(step) => {
                return Err(step.mistake("`step` is for an `f32`, and is above 0 and at most 1"));
            }
            None if is_float => usual_step(Range {
                min: least,
                max: most,
            }),
            None => 1.0,
        };
    }
    Ok(())
}
