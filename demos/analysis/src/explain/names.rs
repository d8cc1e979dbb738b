//! Names that mean nothing where they are used, or that mean two things.

use naga::keywords::wgsl::BUILTIN_IDENTIFIERS;

use super::scope::{declaration, declarations_near, global, is_declared_at, members};
use super::text::{KEYWORDS, Text, among};
use super::{Fault, listed, probe};

/// WGSL's name for something, and its names in other languages.
const RENAMED: &[(&str, &str)] = &[
    ("f32", "float double number"),
    ("i32", "int long short isize i8 i16"),
    ("u32", "uint unsigned usize size_t uint32_t u8 u16"),
    ("bool", "boolean"),
    ("mix", "lerp"),
    ("fract", "frac"),
    ("abs", "fabs"),
    ("pow", "powf powi"),
    ("sqrt", "sqrtf"),
    ("inverseSqrt", "inversesqrt rsqrt"),
    (
        "workgroupBarrier",
        "barrier syncthreads __syncthreads memoryBarrierShared",
    ),
    ("arrayLength", "len sizeof"),
];

/// Names for things that WGSL does not have, and what to do without them.
const ABSENT: &[(&str, &str)] = &[
    ("mod fmod", "Write `a % b` for a remainder."),
    (
        "PI M_PI Math",
        "Declare a constant of your own, as in `const PI = 3.14159265;`.",
    ),
    (
        "rand random",
        "A kernel makes random numbers by hashing its index.",
    ),
    (
        "null NULL nullptr undefined None",
        "Mark a missing value with a number that is never used.",
    ),
    (
        "gl_GlobalInvocationID",
        "Give `main` the parameter `@builtin(global_invocation_id) id: vec3u`.",
    ),
    (
        "gl_LocalInvocationID threadIdx",
        "Give `main` the parameter `@builtin(local_invocation_id) id: vec3u`.",
    ),
    (
        "gl_LocalInvocationIndex",
        "Give `main` the parameter `@builtin(local_invocation_index) lane: u32`.",
    ),
    (
        "gl_WorkGroupID blockIdx",
        "Give `main` the parameter `@builtin(workgroup_id) group: vec3u`.",
    ),
];

const SHORT_TYPES: &str =
    "vec2f vec3f vec4f vec2i vec3i vec4i vec2u vec3u vec4u mat2x2f mat3x3f mat4x4f";

/// WGSL's name for a type or a function of another language.
pub fn in_wgsl(name: &str) -> Option<String> {
    if let Some((own, _)) = RENAMED.iter().find(|(_, foreign)| among(name, foreign)) {
        return Some((*own).to_owned());
    }
    let stem = name.strip_suffix(['2', '3', '4'])?;
    let size = &name[stem.len()..];
    Some(match stem {
        "vec" | "Vec" | "float" => format!("vec{size}f"),
        "ivec" | "IVec" | "int" => format!("vec{size}i"),
        "uvec" | "UVec" | "uint" => format!("vec{size}u"),
        "mat" | "Mat" => format!("mat{size}x{size}f"),
        _ => return None,
    })
}

/// Whether this word is a type in WGSL, in another language, or in this source.
pub fn is_type(text: &Text, at: usize) -> bool {
    let is_built_in = |name: &str| among(name, "f32 i32 u32 bool") || among(name, SHORT_TYPES);
    let name = text.word(at);
    is_built_in(in_wgsl(name).as_deref().unwrap_or(name))
        || global(text, name, "struct alias").is_some()
}

/// The choice that a name is most likely a slip for, if any is close.
pub fn nearest<'n>(name: &str, choices: impl Iterator<Item = &'n str>) -> Option<&'n str> {
    let plain = |name: &str| {
        name.chars()
            .take(40)
            .filter(|&letter| letter != '_')
            .collect::<String>()
            .to_lowercase()
    };
    let scored = choices.map(|choice| {
        (
            strsim::normalized_damerau_levenshtein(&plain(name), &plain(choice)),
            choice,
        )
    });
    let close = scored.filter(|&(likeness, choice)| likeness >= 0.65 && choice != name);
    close
        .min_by(|a, b| b.0.total_cmp(&a.0))
        .map(|(_, choice)| choice)
}

pub fn unknown(text: &Text, at: usize) -> Fault {
    text.fault_at(at, why_unknown(text, at))
}

fn why_unknown(text: &Text, at: usize) -> String {
    let name = text.word(at);
    if among(name, KEYWORDS) || among(name, "true false") {
        return format!(
            "`{name}` is a keyword, and cannot stand here. Remove it, or finish what comes before \
             it."
        );
    }
    let is_called = text.word(at + 1) == "(";
    let names_type = among(text.before(at), ": ->") || text.opens_template(at.wrapping_sub(1));
    let is_value = !is_called && !names_type;
    if is_value && let Some(message) = out_of_scope(text, at) {
        return message;
    }
    let mut built_in = BUILTIN_IDENTIFIERS
        .iter()
        .copied()
        .chain(SHORT_TYPES.split(' '));
    if built_in.clone().any(|own| own == name) {
        let (wanted, advice) = if names_type {
            ("type", "Write one, such as `f32`")
        } else {
            ("value", "Call it, or name a variable")
        };
        return format!(
            "`{name}` is one of WGSL's own words, and is not a {wanted} here. {advice}."
        );
    }
    if !is_value && let Some(own) = in_wgsl(name) {
        return format!("WGSL has no `{name}`. Write `{own}`.");
    }

    let could_be_meant = |&declared: &usize| match text.before(declared) {
        "fn" => is_called,
        "struct" | "alias" => !is_value,
        _ => is_value,
    };
    let declared: Vec<usize> = declarations_near(text, at).filter(could_be_meant).collect();
    let near = nearest(name, declared.iter().map(|&declared| text.word(declared)));
    if let Some(&declared) = declared
        .iter()
        .find(|&&declared| Some(text.word(declared)) == near)
    {
        let near = text.word(declared);
        let line = text.line(declared);
        return format!(
            "nothing is called `{name}`. The nearest name is `{near}`, on line {line}: make the \
             two agree."
        );
    }
    if let Some((_, advice)) = ABSENT.iter().find(|(names, _)| among(name, names)) {
        return format!("WGSL has no `{name}`. {advice}");
    }
    let near = if is_value {
        nearest(name, ["true", "false"].into_iter())
    } else {
        nearest(name, &mut built_in)
    };
    let advice = match near {
        Some(near) => format!("Check its spelling: WGSL has `{near}`"),
        None if text.statement(at).start == at && text.word(at + 1) == "=" => {
            format!("Declare it with `let {name}` or `var {name}`")
        }
        None => "Declare it, or check its spelling".to_owned(),
    };
    format!("nothing is called `{name}`. {advice}.")
}

/// The function declares this name, but not for the code here.
fn out_of_scope(text: &Text, at: usize) -> Option<String> {
    let name = text.word(at);
    let declares =
        |&other: &usize| text.word(other) == name && among(text.before(other), "let var const");
    let declared = text.enclosing_declaration(at).find(declares)?;
    let line = text.line(declared);
    Some(if declared > at {
        format!("`{name}` is used before it is declared, on line {line}. Declare it first.")
    } else if text.statement(declared).contains(&at) {
        format!(
            "`{name}` is used in its own declaration. Give it a first value that does not need it."
        )
    } else {
        format!(
            "`{name}` lasts only as long as the block or loop that declares it, on line {line}. \
             Declare it before that."
        )
    })
}

pub fn reserved(text: &Text, at: usize) -> Fault {
    let name = text.word(at);
    let has_meaning = among(name, KEYWORDS)
        || among(name, "true false")
        || ABSENT.iter().any(|(names, _)| among(name, names));
    if is_declared_at(text, at) {
        text.fault_at(
            at,
            format!("WGSL reserves the word `{name}`. Choose another name."),
        )
    } else if has_meaning {
        unknown(text, at)
    } else {
        text.fault_at(
            at,
            format!(
                "WGSL reserves the word `{name}`, but has no use for it. Remove it, or choose \
                 another name."
            ),
        )
    }
}

/// A declared name stands where only a word such as `storage` or `read` may.
pub fn hides_keyword(text: &Text, at: usize) -> Fault {
    let name = text.word(at);
    let line = text.line(declaration(text, at).unwrap_or(at));
    let message = format!(
        "`{name}` is declared on line {line}, and a word such as `storage` or `read` is needed \
         here. Write one, or rename the declaration."
    );
    text.fault_at(at, message)
}

/// The reader's file comes before those that are given, so of two declarations in the module the
/// first is blamed.
pub fn declared_twice(text: &Text, one: usize, other: usize) -> Fault {
    let name = text.word(one);
    let first = one.min(other);
    let second = one.max(other);
    let is_inner = text.enclosing_bracket(second).is_some();
    let (blamed, other) = if is_inner {
        (second, first)
    } else {
        (first, second)
    };
    let advice = if is_inner && among(text.before(first), "let var") {
        "Rename this one, or declare it once with `var` and assign to it"
    } else {
        "Rename or remove one of them"
    };
    text.fault_at(
        blamed,
        format!(
            "`{name}` is also declared on line {}. {advice}.",
            text.line(other)
        ),
    )
}

/// The name after a dot is not a member or a component of what comes before it.
pub fn unknown_member(text: &Text, at: usize) -> Fault {
    let name = text.word(at);
    let owner = text.left_operand(at.saturating_sub(1));
    let code = text.quote(owner.clone());
    let Some(value) = probe::value(text, owner.clone()).or_else(|| probe::variable(text, owner))
    else {
        return text.fault_at(at, format!("`{code}` has no `{name}`. Check its spelling."));
    };
    let ty = value.ty.pointee().unwrap_or(value.ty.clone());
    let declared = members(text, &ty.name());
    let members = match ty.hidden_members() {
        Some(hidden) => hidden.to_vec(),
        None => declared.iter().map(|&at| text.word(at)).collect(),
    };
    let advice = match (ty.components(), nearest(name, members.iter().copied())) {
        (Some((1, _)), _) => format!("Remove the `.{name}`."),
        (Some(_), _) if name == "length" => format!("Write `length({code})`."),
        (Some((size, _)), _) => format!("Choose from {}.", listed(&["x", "y", "z", "w"][..size])),
        _ if among(name, "length len size") && ty.fills_buffer() => {
            format!("Write `arrayLength(&{code})`.")
        }
        _ if among(name, "length len size") && ty.is_array() => {
            "Keep its length in a `const`.".to_owned()
        }
        _ if ty.atomic().is_some() => format!("Read it with `atomicLoad(&{code})`."),
        _ if members.is_empty() => value.part(),
        (_, Some(near)) => format!("The nearest member is `{near}`: make the two agree."),
        _ => format!("Choose from {}.", listed(&members)),
    };
    let home = match declared.first() {
        Some(&first) => {
            let line = text.line(text.enclosing_declaration(first).start);
            format!(" (declared on line {line})")
        }
        None => String::new(),
    };
    text.fault_at(
        at,
        format!("{value}{home}, which has no `{name}`. {advice}"),
    )
}

/// The left of an assignment, a `++` or an `&` is not a variable.
pub fn unchangeable(text: &Text, target: usize) -> Option<Fault> {
    let name = text.word(target);
    let declared = declaration(text, target)?;
    let line = text.line(declared);
    let is_pointer =
        among(text.word(declared + 2), "& ptr") && text.statement(target).start == target;
    let message = match text.before(declared) {
        _ if is_pointer => {
            format!("`{name}` is a pointer. Write `(*{name})` to change what it points to.")
        }
        keyword @ ("let" | "const" | "override") => {
            let var = if text.enclosing_bracket(declared).is_some() {
                "var"
            } else {
                "var<private>"
            };
            format!(
                "`{name}` is declared with `{keyword}` on line {line}, so it cannot change. \
                 Declare it with `{var}`."
            )
        }
        "var" | ">" => return None,
        _ => {
            format!(
                "`{name}` is a parameter, so it cannot change. Copy it first, as in `var own = \
                 {name};`."
            )
        }
    };
    Some(text.fault_at(target, message))
}
