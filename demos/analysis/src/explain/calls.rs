//! Arguments that do not suit a function or a constructor, and results that do not suit a function.

use naga::front::wgsl::ParseError;
use naga::{Module, Statement};

use super::text::{Text, Tokens};
use super::types::{Type, Value};
use super::validator::find_statement;
use super::{Fault, captures, listed, names, probe};

/// The name of a function or a type, and where it is declared if it is not built in.
fn callee(text: &Text, name: usize) -> String {
    let code = text.quote(
        name..if text.word(name + 1) == "<" {
            text.past(name + 1)
        } else {
            name + 1
        },
    );
    match names::global(text, &code, "fn struct") {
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
    let helpers = || module.functions.iter().map(|(_, function)| function);
    let mut callers = helpers().chain(module.entry_points.iter().map(|entry| &entry.function));
    let span = callers.find_map(|caller| find_statement(&caller.body, &is_miscounted))?;
    let text = Text::new(source);
    let name = text.tokens(span).start;
    let called = helpers().find(|function| function.name.as_deref() == Some(text.word(name)))?;
    Some(wrong_count(
        &text,
        name,
        &called.arguments.len().to_string(),
    ))
}

/// `wanted` is a number, or a range of them.
pub fn wrong_count(text: &Text, name: usize, wanted: &str) -> Fault {
    let (function, given) = (text.word(name), text.arguments(name).len());
    let parameters: Vec<&str> = match names::global(text, function, "fn") {
        Some(declared) => (declared..text.past(declared + 1))
            .filter(|&at| text.word(at + 1) == ":")
            .collect(),
        None => names::members(text, function),
    }
    .into_iter()
    .map(|at| text.word(at))
    .collect();
    let advice = match wanted.parse() {
        _ if !parameters.is_empty() => format!("Give it {}.", listed(&parameters)),
        Ok(wanted) if given > wanted => "Remove the rest.".to_owned(),
        _ => "Add what is missing.".to_owned(),
    };
    let (callee, plural) = (callee(text, name), if wanted == "1" { "" } else { "s" });
    text.fault_at(
        name,
        format!("{callee} takes {wanted} argument{plural}, and is given {given}. {advice}"),
    )
}

/// A constructor is given too many components, or too few.
pub fn wrong_components(text: &Text, name: usize, wanted: &str, given: &str) -> Fault {
    if names::global(text, text.word(name), "struct").is_some() {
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
    let place = arguments
        .get(number.parse::<usize>().ok()?.checked_sub(1)?)?
        .clone();
    let value = probe::value(text, place.clone())?;
    let allowed = error
        .notes()
        .filter_map(|note| Some(Type::new(note.strip_prefix("allowed type: ")?, text)));
    let allowed: Vec<Type> = allowed
        .filter(|ty| ty.components().is_some() || ty.matrix().is_some())
        .collect();
    let size = |ty: &Type| ty.components().map(|(size, _)| size);
    let is_alike = |ty: &Type| {
        (
            size(ty) == size(&value.ty),
            ty.is_integer() == value.ty.is_integer(),
        )
    };
    let wanted = allowed.iter().rev().max_by_key(|ty| is_alike(ty))?;
    let (function, wanted) = (callee(text, name), wanted.concrete());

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
    let earlier = probe::value(
        text,
        arguments
            .get(earlier[0].parse::<usize>().ok()? - 1)?
            .clone(),
    )?;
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

/// A value has the wrong type for a parameter, a member, a component or a `return`. naga points at where the
/// value was made, and at what asked for it. Either may be outside the statement.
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
        (
            returned,
            format!(
                "`{}` returns {wanted}",
                text.word(text.function_round(statement.start)?)
            ),
        )
    } else {
        let names = statement.filter(|&at| text.is_name(at));
        let arguments: Vec<(usize, Tokens)> = names
            .flat_map(|name| {
                text.arguments(name)
                    .into_iter()
                    .map(move |one| (name, text.bare(one)))
            })
            .collect();
        let asks = |name: usize| {
            places.iter().any(|place| {
                place.start == name
                    || (text.word(place.start) == "struct"
                        && text.word(place.start + 1) == text.word(name))
            })
        };
        let is_found =
            |one: &Tokens| probe::value(text, one.clone()).is_some_and(|value| value.ty == found);
        let named = arguments
            .iter()
            .find(|(_, one)| places.contains(one) && is_found(one));
        let (name, place) = named.or_else(|| {
            arguments
                .iter()
                .rfind(|(name, one)| asks(*name) && is_found(one))
        })?;
        (
            place.clone(),
            format!("{} needs {wanted} here", callee(text, *name)),
        )
    };
    let value = Value::new(text, place.clone(), found);
    Some(text.fault(
        place,
        format!("{need}, and {value}. {}", value.conversion(wanted)),
    ))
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
        let given = Some(text.arguments(name).len()).filter(|&given| given > 1)?;
        let members = names::members(text, text.word(name)).len();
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
    let (function, is_whole) = (callee(text, name), is_select || text.word(name) == "array");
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
    values
        .iter()
        .enumerate()
        .find_map(|(count, (place, value))| {
            let (_, kept) = values[..count]
                .iter()
                .find(|(_, earlier)| disagree(earlier, value))?;
            let advice = value.conversion(&like(kept, value));
            Some(text.fault(
                place.clone(),
                format!("{function} cannot mix these types: {kept}, but {value}. {advice}"),
            ))
        })
}

pub fn select(text: &Text, name: usize) -> Option<Fault> {
    let place = text.arguments(name).pop()?;
    match probe::value(text, place.clone()) {
        Some(value) if !matches!(value.ty.components(), Some((_, "bool"))) => Some(text.fault(
            place,
            format!(
                "`select` needs a `bool` last, and {value}. Write `select(if_false, if_true, condition)`."
            ),
        )),
        condition => mixed(text, name).or_else(|| {
            let advice = "Give it values of the same size, or one `bool` from `all` or `any`.";
            Some(
                text.fault(place, format!("`select` chooses each component, since {}. {advice}", condition?)),
            )
        }),
    }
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
            "`arrayLength` measures only an array that fills a buffer, and {}. Keep a fixed length in a `const`.",
            value.target()
        )
    };
    Some(text.fault(place, message))
}
