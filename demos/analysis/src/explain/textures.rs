//! Calls that do not suit a 2-D texture, which is the only kind that a program can have.

use naga::StorageAccess;

use super::text::{Text, Tokens, among};
use super::types::Type;
use super::value::Value;
use super::{Fault, probe, scope};

/// What an argument is for, and the types that it may have.
type Parameter<'a> = (&'a str, &'a [&'a str]);

const TEXEL: Parameter = ("the coordinates", &["vec2<i32>", "vec2<u32>"]);
const LEVEL: Parameter = ("the mip level", &["i32", "u32"]);
const SAMPLING: [Parameter; 4] = [
    ("the sampler", &["sampler"]),
    ("the coordinates, which run from 0 to 1", &["vec2<f32>"]),
    ("the mip level", &["f32"]),
    ("the offset", &["vec2<i32>"]),
];

/// Whether a call to one of the functions that are judged here starts at this token.
pub fn is_call(text: &Text, at: usize) -> bool {
    let functions = "textureLoad textureStore textureDimensions textureSampleLevel";
    among(text.word(at), functions)
        && text.word(at + 1) == "("
        && scope::global(text, text.word(at), "fn").is_none()
}

/// What is wrong with the call whose name is here, if anything.
pub fn judge(text: &Text, name: usize) -> Option<String> {
    let function = text.word(name);
    let arguments = text.arguments(name);
    let texture = probe::value(text, arguments.first()?.clone())?;
    if !texture.ty.printed().starts_with("texture_") {
        return Some(format!(
            "`{function}` needs a texture first, and {texture}. Give it the name of one."
        ));
    }
    let (kind, _) = texture.ty.printed().split_once('<')?;
    if !among(kind, "texture_2d texture_storage_2d") {
        return None;
    }
    wrong_texture(function, &texture)
        .or_else(|| missing_sampler(text, function, &arguments))
        .or_else(|| wrong_arguments(text, function, &texture.ty, &arguments))
}

/// The call that a storage texture's access forbids. naga names only the texture.
pub fn forbidden_access(text: &Text, texture: &str, access: StorageAccess) -> Option<Fault> {
    let forbidden = if access.contains(StorageAccess::LOAD) {
        "textureStore"
    } else {
        "textureLoad"
    };
    let mut calls: Vec<usize> = (0..text.len())
        .filter(|&at| text.word(at) == forbidden)
        .collect();
    // Probes are few, so those that name it come first. The rest may have it as a parameter.
    calls.sort_by_key(|&at| text.word(at + 2) != texture);
    calls
        .into_iter()
        .find_map(|at| Some(text.fault(at..text.past(at + 1), judge(text, at)?)))
}

fn wrong_texture(function: &str, texture: &Value) -> Option<String> {
    let code = &texture.code;
    Some(match (function, texture.ty.format_and_access()) {
        ("textureLoad", Some((format, "write"))) => {
            let advice = if among(format, "r32float r32uint r32sint") {
                "Declare it with `read_write`.".to_owned()
            } else {
                let scalar = channel(format);
                format!("Load from a `texture_2d<{scalar}>`, and swap the two between steps.")
            };
            format!("`{code}` is declared with `write`, so `textureLoad` cannot read it. {advice}")
        }
        ("textureStore", Some((_, "read"))) => format!(
            "`{code}` is declared with `read`, so `textureStore` cannot write it. Store to a \
             texture that is declared with `write`."
        ),
        ("textureStore", None) => format!(
            "`textureStore` writes only to a storage texture, and {texture}. Store to a \
             `texture_storage_2d` that is declared with `write`."
        ),
        ("textureSampleLevel", _) if texture.ty.printed() != "texture_2d<f32>" => format!(
            "`textureSampleLevel` needs a `texture_2d<f32>`, and {texture}. Give it one, or read \
             a single texel with `textureLoad`."
        ),
        _ => return None,
    })
}

fn missing_sampler(text: &Text, function: &str, arguments: &[Tokens]) -> Option<String> {
    if function != "textureSampleLevel" {
        return None;
    }
    let second = probe::value(text, arguments.get(1)?.clone())?;
    (second.ty.printed() != "sampler").then(|| {
        format!(
            "`{function}` needs a sampler after the texture, and {second}. Declare a `var` of \
             type `sampler`, with a `@group` and a `@binding`, and pass it second."
        )
    })
}

fn wrong_arguments(
    text: &Text,
    function: &str,
    texture: &Type,
    arguments: &[Tokens],
) -> Option<String> {
    let stored;
    // The parameters follow the texture. `least` counts it too.
    let (least, parameters, needs): (usize, &[Parameter], &str) =
        match (function, texture.format_and_access()) {
            ("textureLoad", None) => (3, &[TEXEL, LEVEL], ", the coordinates and a mip level of 0"),
            ("textureLoad", Some(_)) => (2, &[TEXEL], " and the coordinates, with no mip level"),
            ("textureStore", Some((format, _))) => {
                stored = Type::vector(4, channel(format));
                (
                    3,
                    &[TEXEL, ("the value", &[stored.printed()])],
                    ", the coordinates and the value, with no mip level",
                )
            }
            ("textureDimensions", None) => (1, &[LEVEL], " alone"),
            ("textureDimensions", Some(_)) => (1, &[], " alone, with no mip level"),
            ("textureSampleLevel", None) => (
                4,
                &SAMPLING,
                ", a sampler, the coordinates and a mip level of 0",
            ),
            _ => return None,
        };
    let given = arguments.len();
    let most = parameters.len() + 1;
    if !(least..=most).contains(&given) {
        let wanted = match most {
            1 => "1 argument".to_owned(),
            _ if most == least => format!("{most} arguments"),
            _ => format!("{least} or {most} arguments"),
        };
        return Some(format!(
            "`{function}` takes {wanted} for {texture}, and is given {given}. Give it the \
             texture{needs}."
        ));
    }
    let mut pairs = parameters.iter().zip(&arguments[1..]);
    pairs.find_map(|(&parameter, argument)| wrong_type(text, function, parameter, argument))
}

fn wrong_type(
    text: &Text,
    function: &str,
    (purpose, allowed): Parameter,
    argument: &Tokens,
) -> Option<String> {
    let value = probe::value(text, argument.clone())?;
    let allowed: Vec<Type> = allowed.iter().map(|ty| Type::new(ty, text)).collect();
    if allowed.iter().any(|ty| value.ty.fits(ty)) {
        return None;
    }
    let wanted = &allowed[0];
    let advice = match (value.ty.components(), wanted.components()) {
        // One number in both components would compile, and be the wrong place.
        (Some((1, _)), Some((2, _))) => "Give both in one vector, as in `vec2(x, y)`.".to_owned(),
        _ => value.conversion(wanted),
    };
    let choices: Vec<String> = allowed.iter().map(Type::to_string).collect();
    Some(format!(
        "`{function}` needs {} for {purpose}, and {value}. {advice}",
        choices.join(" or ")
    ))
}

/// The type that a shader sees in each channel of a texel format.
fn channel(format: &str) -> &'static str {
    if format.ends_with("uint") {
        "u32"
    } else if format.ends_with("sint") {
        "i32"
    } else {
        "f32"
    }
}
