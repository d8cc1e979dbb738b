//! Arguments that do not suit a function or a constructor, and results that do not suit a function.

use naga::front::wgsl::ParseError;
use naga::{Module, Statement};

use super::text::{Text, Tokens};
use super::types::Type;
use super::value::Value;
use super::{Fault, captures, listed, probe, scope};
use crate::tree::{self, find_statement};

/// The name of a function or a type, and where it is declared if it is not built in.
fn callee(text: &Text, name: usize) -> String {
    let end = if text.word(name + 1) == "<" {
        text.past(name + 1)
    } else {
        name + 1
    };
    let code = text.quote(name..end);
    match scope::global(text, &code, "fn struct") {
        Some(declared) => format!("`{code}`, declared on line {},", text.line(declared)),
        None => format!("`{code}`"),
    }
}

/// A call to one of the module's functions with too few arguments, or too many.
pub fn miscounted_call(source: &str, module: &Module) -> Option<Fault> {
    let is_miscounted = |statement: &Statement, _| match statement {
        Statement::Call {
            function,
            arguments,
            ..
        } => arguments.len() != module.functions[*function].arguments.len(),
        _ => false,
    };
    let span =
        tree::functions(module).find_map(|caller| find_statement(&caller.body, &is_miscounted))?;
    let text = Text::new(source);
    let name = text.tokens(span).start;
    let called = tree::functions(module)
        .find(|function| function.name.as_deref() == Some(text.word(name)))?;
    let wanted = called.arguments.len().to_string();
    Some(wrong_count(&text, name, &wanted))
}

/// `wanted` is a number, or a range of them.
pub fn wrong_count(text: &Text, name: usize, wanted: &str) -> Fault {
    let function = text.word(name);
    let given = text.arguments(name).len();
    let positions: Vec<usize> = match scope::global(text, function, "fn") {
        Some(declared) => (declared..text.past(declared + 1))
            .filter(|&at| text.word(at + 1) == ":")
            .collect(),
        None => scope::members(text, function),
    };
    let parameters: Vec<&str> = positions.iter().map(|&at| text.word(at)).collect();
    let advice = match wanted.parse() {
        _ if !parameters.is_empty() => format!("Give it {}.", listed(&parameters)),
        Ok(wanted) if given > wanted => "Remove the rest.".to_owned(),
        _ => "Add what is missing.".to_owned(),
    };
    let callee = callee(text, name);
    let plural = if wanted == "1" { "" } else { "s" };
    text.fault_at(
        name,
        format!("{callee} takes {wanted} argument{plural}, and is given {given}. {advice}"),
    )
}

/// A constructor is given too many components, or too few.
pub fn wrong_components(text: &Text, name: usize, wanted: &str, given: &str) -> Fault {
    if scope::global(text, text.word(name), "struct").is_some() {
        return wrong_count(text, name, wanted);
    }
    let message = format!(
        "{} needs {wanted} components, and is given {given}. Give it exactly {wanted}.",
        callee(text, name)
    );
    text.fault_at(name, message)
}

/// No form of a built-in function takes the argument with this number, counted from 1.
pub fn built_in(text: &Text, name: usize, number: &str, error: &ParseError) -> Option<Fault> {
    let arguments = text.arguments(name);
    let argument = |number: &str| {
        let position = number.parse::<usize>().ok()?.checked_sub(1)?;
        arguments.get(position).cloned()
    };
    let place = argument(number)?;
    let value = probe::value(text, place.clone())?;
    let allowed = error
        .notes()
        .filter_map(|note| Some(Type::new(note.strip_prefix("allowed type: ")?, text)));
    let allowed: Vec<Type> = allowed
        .filter(|ty| ty.components().is_some() || ty.matrix().is_some())
        .collect();
    let size = |ty: &Type| ty.components().map(|(size, _)| size);
    // The allowed type that is most like the one given.
    let likeness = |ty: &Type| {
        (
            size(ty) == size(&value.ty),
            ty.is_integer() == value.ty.is_integer(),
        )
    };
    let wanted = allowed.iter().rev().max_by_key(|ty| likeness(ty))?;
    let function = callee(text, name);
    let wanted = wanted.concrete();

    let Some(earlier) = error
        .notes()
        .find_map(|note| captures("Because argument #{} ", note))
    else {
        let message = format!(
            "{function} needs {wanted} here, and {value}. {}",
            value.conversion(&wanted)
        );
        return Some(text.fault(place, message));
    };
    let earlier = probe::value(text, argument(earlier[0])?)?;
    // A number is better widened than a vector cut down, and an integer better made a float.
    let widens = size(&earlier.ty) == Some(1) && size(&value.ty) > Some(1);
    let (kept, changed, wanted) = if widens || (earlier.ty.is_integer() && !value.ty.is_integer()) {
        (&value, &earlier, value.ty.concrete())
    } else {
        (&earlier, &value, wanted)
    };
    let message = format!(
        "{function} cannot mix these types: {kept}, but {changed}. {}",
        changed.conversion(&wanted)
    );
    Some(text.fault(place, message))
}

/// A value has the wrong type for a parameter, a member, a component or a `return`. naga points at
/// where the value was made, and at what asked for it. Either may be outside the statement.
pub fn wrong_type(
    text: &Text,
    statement: Tokens,
    error: &ParseError,
    wanted: &Type,
    found: Type,
) -> Option<Fault> {
    let places: Vec<Tokens> = error.labels().map(|(span, _)| text.tokens(span)).collect();
    let returned = text.bare(statement.start + 1..statement.end - 1);
    let (place, need) = if text.word(statement.start) == "return" && places.contains(&returned) {
        let function = text.word(text.enclosing_function(statement.start)?);
        (returned, format!("`{function}` returns {wanted}"))
    } else {
        let (name, place) = argument_at_fault(text, statement, &places, &found)?;
        (place, format!("{} needs {wanted} here", callee(text, name)))
    };
    let value = Value::new(text, place.clone(), found);
    Some(text.fault(
        place,
        format!("{need}, and {value}. {}", value.conversion(wanted)),
    ))
}

/// The name of a call in the statement, and its argument of type `found`. `places` are naga's.
fn argument_at_fault(
    text: &Text,
    statement: Tokens,
    places: &[Tokens],
    found: &Type,
) -> Option<(usize, Tokens)> {
    let mut arguments = Vec::new();
    for name in statement.filter(|&at| text.is_name(at)) {
        for argument in text.arguments(name) {
            arguments.push((name, text.bare(argument)));
        }
    }
    let has_type = |argument: &Tokens| {
        probe::value(text, argument.clone()).is_some_and(|value| value.ty == *found)
    };
    let points_at_callee = |name: usize| {
        places.iter().any(|place| {
            let is_its_struct =
                text.word(place.start) == "struct" && text.word(place.start + 1) == text.word(name);
            place.start == name || is_its_struct
        })
    };
    arguments
        .iter()
        .find(|(_, argument)| places.contains(argument) && has_type(argument))
        .or_else(|| {
            arguments
                .iter()
                .rfind(|(name, argument)| points_at_callee(*name) && has_type(argument))
        })
        .cloned()
}

/// The values given to some constructor in this statement do not agree, or are too many.
pub fn mixed_constructor(text: &Text, statement: Tokens) -> Option<Fault> {
    let constructs = |name: &str| {
        name == "array"
            || matches!(
                name.as_bytes(),
                [b'v', b'e', b'c', b'2'..=b'4', ..] | [b'm', b'a', b't', b'2'..=b'4', ..]
            )
    };
    let overfull = |name: usize| {
        let given = text.arguments(name).len();
        if given < 2 {
            return None;
        }
        let members = scope::members(text, text.word(name)).len();
        (1..given)
            .contains(&members)
            .then(|| wrong_count(text, name, &members.to_string()))
    };
    let mut names = statement.filter(|&at| text.is_name(at));
    names.find_map(|name| {
        if constructs(text.word(name)) {
            mixed(text, name)
        } else {
            overfull(name)
        }
    })
}

fn mixed(text: &Text, name: usize) -> Option<Fault> {
    let is_select = text.word(name) == "select";
    let arguments = text
        .arguments(name)
        .into_iter()
        .take(if is_select { 2 } else { usize::MAX });
    let values: Vec<(Tokens, Value)> = arguments
        .map_while(|one| Some((one.clone(), probe::value(text, one)?)))
        .collect();
    let function = callee(text, name);
    let is_whole = is_select || text.word(name) == "array";
    if let Some((place, value)) = values
        .iter()
        .find(|(_, value)| value.ty.components().is_none())
        && text.word(name) != "array"
    {
        return Some(text.fault(
            place.clone(),
            format!(
                "{function} takes numbers and vectors, and {value}. {}",
                value.part()
            ),
        ));
    }
    let like = |model: &Value, value: &Value| match (model.ty.components(), value.ty.components()) {
        (Some((_, scalar)), Some((size, _))) if !is_whole => Type::vector(size, scalar),
        _ => model.ty.clone(),
    };
    let disagree = |a: &Value, b: &Value| !b.ty.fits(&like(a, b)) && !a.ty.fits(&like(b, a));
    for (count, (place, value)) in values.iter().enumerate() {
        let mut earlier = values[..count].iter().map(|(_, earlier)| earlier);
        if let Some(kept) = earlier.find(|earlier| disagree(earlier, value)) {
            let advice = value.conversion(&like(kept, value));
            let message =
                format!("{function} cannot mix these types: {kept}, but {value}. {advice}");
            return Some(text.fault(place.clone(), message));
        }
    }
    None
}

pub fn select(text: &Text, name: usize) -> Option<Fault> {
    let place = text.arguments(name).pop()?;
    let condition = probe::value(text, place.clone());
    if let Some(value) = &condition
        && !matches!(value.ty.components(), Some((_, "bool")))
    {
        let message = format!(
            "`select` needs a `bool` last, and {value}. Write `select(if_false, if_true, \
             condition)`."
        );
        return Some(text.fault(place, message));
    }
    if let Some(fault) = mixed(text, name) {
        return Some(fault);
    }
    let message = format!(
        "`select` chooses each component, since {}. Give it values of the same size, or one \
         `bool` from `all` or `any`.",
        condition?
    );
    Some(text.fault(place, message))
}

pub fn array_length(text: &Text, name: usize) -> Option<Fault> {
    let place = text.arguments(name).pop()?;
    let value = probe::value(text, place.clone())?;
    let message = if value.ty.fills_buffer() {
        format!(
            "`arrayLength` needs the address of the array. Write `arrayLength(&{})`.",
            value.code
        )
    } else {
        format!(
            "`arrayLength` measures only an array that fills a buffer, and {}. Keep a fixed \
             length in a `const`.",
            value.target()
        )
    };
    Some(text.fault(place, message))
}
