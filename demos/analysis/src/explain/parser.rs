//! The errors of naga's front end. Their variants are private, so they are told apart by their messages.

use naga::Span;
use naga::front::wgsl::{ParseError, parse_str};

use super::probe::{self, Failure};
use super::text::{Text, Tokens, among};
use super::types::{Type, Value};
use super::{
    Fault, brackets, calls, captures, declarations, fallback, habits, names, operands, syntax,
};

/// How the messages about types start. naga may place these where a value was made, which may be a `let` far
/// above, or nowhere. It also goes past some earlier mistakes, such as a `u32` times an `f32`, with a type
/// that it guesses.
const ABOUT_TYPES: [&str; 11] = [
    "expected `{}`, found `",
    "automatic conversions",
    "direct access to atomic",
    "invalid type for constructor",
    "failed to convert",
    "the concrete type",
    "the type of `",
    "{} type passed as argument",
    "{} `select` call",
    "cannot cast",
    "unary operator",
];

const NOT_CONSTANT: &str = "`$code` is not known until the kernel runs, so a `const`, an attribute or an array's length cannot use it. Use `let` for such a value.";
const TOO_LARGE: &str = "`$code` is out of range for its type. Make it smaller.";
pub const DIVIDES_BY_ZERO: &str = "`$code` divides by zero. Divide by something else.";
pub const SHIFTS_TOO_FAR: &str = "`$code` shifts by 32 or more. Shift by 31 at most.";
pub const NO_SUCH_ELEMENT: &str =
    "`$code` does not exist. Use an index from 0 to one less than the length.";

/// How a message starts, and what to say instead. `$code` is the text at fault, and `$0` is the first `{}`.
const SENTENCES: &[(&str, &str)] = &[
    (
        "the `f16` enable",
        "the interpreter does not support f16. Use `f32`.",
    ),
    ("the `wgpu_f64` enable", declarations::NO_WIDE_NUMBERS),
    (
        "the `wgpu_{}` enable",
        "`$code` is not part of WGSL, and browsers do not have it. Remove it.",
    ),
    (
        "type is too large",
        "this type is over the limit of 2 GiB. Make it smaller.",
    ),
    ("numeric literal not representable", TOO_LARGE),
    ("failed to convert expression", TOO_LARGE),
    ("{} operation overflowed", TOO_LARGE),
    (
        "Float literal is",
        "`$code` is infinite or not a number, which WGSL refuses in a constant. Keep it finite.",
    ),
    (
        "the concrete type `{}` cannot represent the abstract value `{}`",
        "`$0` cannot hold $1. Use a type that can, or another number.",
    ),
    ("Division by zero", DIVIDES_BY_ZERO),
    ("Remainder by zero", DIVIDES_BY_ZERO),
    ("RHS of shift", SHIFTS_TOO_FAR),
    (
        "Index {} is out of bounds",
        "`$code` asks for element $0, which does not exist. Count from 0.",
    ),
    ("Cannot access", NO_SUCH_ELEMENT),
    (
        "value of `low`",
        "the bounds in `$code` are the wrong way round. Write `clamp(value, low, high)`.",
    ),
    (
        "{} built-in function argument is out",
        "`$0` has no answer for this constant. Give it a value in its range.",
    ),
    (
        "Not implemented as constant",
        "the interpreter cannot work out `$code` in a constant. Use `let`, inside a function.",
    ),
    ("this operation is not supported in a const", NOT_CONSTANT),
    ("Unexpected runtime-expression", NOT_CONSTANT),
    ("Constants ", NOT_CONSTANT),
    ("Subexpression(s) are not constant", NOT_CONSTANT),
    (
        "Unexpected override-expression",
        "`$code` is an `override`, so a `const` cannot use it. Declare this with `override` or `let`.",
    ),
    (
        "must be a const-expression that resolves to a concrete",
        "`$code` must be a constant whole number. Write one, or name a `const`.",
    ),
    (
        "must be non-negative",
        "`$code` is negative. Write 0 or more.",
    ),
    (
        "array element count",
        "an array's length must be a constant of 1 or more, and `$code` is not. Write one that is.",
    ),
    (
        "workgroup size is missing",
        "a `@compute` function needs a size. Add one, such as `@workgroup_size(64)`.",
    ),
    (
        "unknown attribute",
        "WGSL has no attribute `@$code` here. Check its spelling, and what it stands before.",
    ),
    (
        "repeated attribute",
        "`@$code` clashes with an attribute before it. Remove one.",
    ),
    (
        "unknown builtin",
        "WGSL has no built-in value `$code`. Choose from `global_invocation_id`, `local_invocation_id`, `local_invocation_index`, `workgroup_id` and `num_workgroups`.",
    ),
    (
        "unknown address space",
        "`$code` is not an address space. Choose from `storage`, `uniform`, `workgroup`, `private` and `function`.",
    ),
    (
        "unknown access",
        "`$code` is not a way to access a buffer. Write `read` or `read_write`.",
    ),
    (
        "invalid address space for local",
        "a `var<$code>` cannot be declared inside a function. Move it outside.",
    ),
    (
        "variable {} needs a '{}' attribute",
        "a buffer needs both `@group` and `@binding`. Add `@$1(0)`, with the right number.",
    ),
    (
        "internal WGSL front end error",
        "only a `var` can have `@group` and `@binding`. Write `var<uniform>` or `var<storage>`.",
    ),
    (
        "declaration of `{}` needs a type",
        "`$code` needs a type or a first value. Write `$code: f32` or `$code = 0.0`.",
    ),
    (
        "`{}` needs a template argument",
        "`$code` needs to say what it holds. Write it as in `vec2<f32>`, `array<f32, 4>` or `ptr<function, f32>`.",
    ),
    (
        "unused expressions for template",
        "`$code` does not belong between these angle brackets. Remove it.",
    ),
    (
        "unknown scalar type",
        "`$code` is not a type of number. Choose from `f32`, `i32`, `u32` and `bool`.",
    ),
    (
        "unexpected template",
        "`$code` reads as a type with angle brackets. Call it with `(…)`, or put each comparison in round brackets.",
    ),
    (
        "unexpected expression",
        "`$code` is a value, and a type or an address space is needed here. Write one, or rename the value.",
    ),
    (
        "type `mat{}` is not constructible",
        "`$code` needs a number for each element, or a vector for each column. Count its arguments.",
    ),
    (
        "type `{}` is not constructible",
        "`$code` would hold an array with no length, or an atomic, and those cannot be copied. Use one element at a time.",
    ),
    (
        "type can't be inferred",
        "`$code` is given nothing to take its type from. Give it values, or write its whole type.",
    ),
    (
        "unexpected components",
        "a conversion takes one value, so `$code` is spare. Remove it, or make a vector.",
    ),
    (
        "Identifier can't be `_`",
        "`_` cannot be declared. Write `_ = value;` to discard a value, or choose a name.",
    ),
    (
        "Identifier starts with a reserved prefix",
        "a name cannot start with two underscores. Rename `$code`.",
    ),
    (
        "function does not return any value",
        "`$code` returns nothing. Call it as a statement of its own, or give the function a result with `->`.",
    ),
    (
        "unused return value",
        "`$code` changes nothing, and its result is not used. Assign the result to something.",
    ),
    (
        "entry point cannot be called",
        "`$code` is an entry point, which only a dispatch can call. Move the shared work to another function.",
    ),
    (
        "cannot take the address of a vector component",
        "a vector's component has no address. Take that of the whole vector.",
    ),
    (
        "the operand of the `&` operator",
        "`&` needs a variable, and `$code` names none. Declare it with `var`, or remove the `&`.",
    ),
    (
        "incorrect type passed to workgroupUniformLoad",
        "`workgroupUniformLoad` needs the address of a `var<workgroup>`. Give it one with `&`.",
    ),
    (
        "invalid `switch` selector",
        "a `switch` chooses by an `i32` or a `u32`, and `$code` is neither. Convert it, or use `if`.",
    ),
    (
        "invalid `switch` case",
        "`$code` is not a constant of the type that the `switch` chooses by. Write one that is.",
    ),
    (
        "A break if",
        "`break if` works only at the end of a `continuing` block. Write `if … { break; }`.",
    ),
    ("String literals", habits::NO_TEXT),
];

/// `validate` gives the validator's fault with a source that has been cut short.
pub fn parse_error(
    source: &str,
    error: &ParseError,
    validate: impl Fn(&str) -> Option<Fault>,
) -> Fault {
    let text = Text::new(source);
    let mut spans = error
        .labels()
        .map(|(span, _)| span)
        .filter(Span::is_defined);
    if parts(error, &ABOUT_TYPES).is_none()
        && let Some(span) = spans.next()
    {
        return at_its_place(&text, error, span);
    }
    match probe::first_failure(&text, |source| parse_str(source).is_err()) {
        Some(failure) => {
            validate(&failure.without).unwrap_or_else(|| in_statement(&failure, error))
        }
        None => spans.last().map_or_else(
            || probe::too_long(&text),
            |span| at_its_place(&text, error, span),
        ),
    }
}

fn at_its_place(text: &Text, error: &ParseError, span: Span) -> Fault {
    let place = text.tokens(span);
    syntax::unfinished(text, place.start)
        .or_else(|| habits::find(text, place.start))
        .or_else(|| syntax::bad_characters(text, span))
        .or_else(|| brackets::unpaired(text, place.start))
        .unwrap_or_else(|| reword(text, error, place.clone(), text.statement(place.start)))
}

fn in_statement(failure: &Failure, original: &ParseError) -> Fault {
    // The first statement that fails may hold another mistake than the one that naga met first.
    let error = parse_str(&failure.with)
        .err()
        .unwrap_or_else(|| original.clone());
    let text = Text::new(&failure.with);
    let statement = text.tokens(failure.span);
    let spans = error
        .labels()
        .map(|(span, _)| span)
        .filter(Span::is_defined);
    let place = spans
        .map(|span| text.tokens(span))
        .find(|place| statement.contains(&place.start));
    reword(
        &text,
        &error,
        place.unwrap_or(statement.start..statement.end - 1),
        statement,
    )
}

fn reword(text: &Text, error: &ParseError, place: Tokens, statement: Tokens) -> Fault {
    about_words(text, error, place.start)
        .or_else(|| operands::misfit(text, statement.clone()))
        .or_else(|| about_calls(text, error, place.clone(), statement))
        .or_else(|| about_values(text, error, place.clone()))
        .or_else(|| from_table(text, error, place.clone()))
        .unwrap_or_else(|| fallback(text, place, error.message()))
}

fn from_table(text: &Text, error: &ParseError, place: Tokens) -> Option<Fault> {
    let (found, sentence) = SENTENCES
        .iter()
        .find_map(|(start, sentence)| Some((captures(start, error.message())?, sentence)))?;
    let mut message = sentence.replace("$code", &text.quote(place.clone()));
    for (number, part) in found.into_iter().enumerate() {
        message = message.replace(&format!("${number}"), part);
    }
    Some(text.fault(place, message))
}

/// The first of `patterns` that the error's message has.
fn parts<'e>(error: &'e ParseError, patterns: &[&str]) -> Option<Vec<&'e str>> {
    patterns
        .iter()
        .find_map(|pattern| captures(pattern, error.message()))
}

fn about_words(text: &Text, error: &ParseError, at: usize) -> Option<Fault> {
    let says = |start| parts(error, &[start]).is_some();
    Some(
        if let Some(parts) = parts(error, &["expected {}, found \""]) {
            syntax::unexpected(text, at, parts[0])
        } else if says("repeated attribute") {
            let first = text
                .find(text.statement(at), text.word(at))
                .filter(|&first| first < at)?;
            let message = format!(
                "`@{}` is repeated on line {}. Remove one, or finish the declaration.",
                text.word(at),
                text.line(at)
            );
            text.fault_at(first, message)
        } else if says("invalid numeric literal") {
            syntax::bad_number(text, at)
        } else if says("local declaration cannot be called") {
            syntax::not_a_function(text, at)
        } else if says("no definition in scope") {
            names::unknown(text, at)
        } else if says("name `{}` is a reserved keyword") {
            names::reserved(text, at)
        } else if says("invalid field accessor") {
            names::unknown_member(text, at)
        } else if says("identifier `{}` resolves to a declaration") {
            names::hides_keyword(text, at)
        } else if says("declaration of `{}` is ") {
            // Every second label is a use, on the way from some declaration into the circle and round it.
            let mut uses: Vec<usize> = error
                .labels()
                .skip(1)
                .step_by(2)
                .map(|(span, _)| text.tokens(span).start)
                .collect();
            let last = uses.pop()?;
            let circle = uses
                .into_iter()
                .rev()
                .take_while(|&at| text.word(at) != text.word(last));
            let first = circle.fold(last, usize::min);
            let message = "uses itself, directly or through another declaration. WGSL has no recursion, so use a loop.";
            text.fault_at(first, format!("`{}` {message}", text.word(first)))
        } else if says("redefinition of") {
            names::declared_twice(text, at, text.tokens(error.labels().nth(1)?.0).start)
        } else {
            return None;
        },
    )
}

fn about_calls(text: &Text, error: &ParseError, place: Tokens, statement: Tokens) -> Option<Fault> {
    let at = place.start;
    let parts = |patterns: &[&str]| parts(error, patterns);
    if let Some(parts) = parts(&["wrong number of arguments: expected {},"]) {
        Some(calls::wrong_count(
            text,
            at,
            &parts[0].replace("..", " to "),
        ))
    } else if let Some(parts) = error
        .notes()
        .find_map(|note| captures("{} accepts at most {} ", note))
    {
        Some(calls::wrong_count(text, at, parts[1]))
    } else if let Some(parts) = parts(&["Constructor expects {} components, found {}"]) {
        Some(calls::wrong_components(text, at, parts[0], parts[1]))
    } else if let Some(parts) = parts(&["{} type passed as argument #{} "]) {
        calls::built_in(text, at, parts[1], error)
    } else if let Some(parts) = parts(&["expected `{}`, found `{}`"]) {
        calls::wrong_type(
            text,
            statement,
            error,
            &Type::new(parts[0], text),
            Type::new(parts[1], text),
        )
    } else if let Some(parts) = parts(&["automatic conversions cannot convert `{}` to `{}`"]) {
        calls::wrong_type(
            text,
            statement,
            error,
            &Type::new(parts[1], text),
            Type::new(parts[0], text),
        )
    } else if parts(&["invalid type for constructor", "failed to convert"]).is_some() {
        calls::mixed_constructor(text, statement)
    } else if parts(&["{} `select` call"]).is_some() {
        calls::select(text, text.bracket_round(at)?.checked_sub(1)?)
    } else if parts(&["Expected "]).is_some() && text.word(at) == "select" {
        calls::select(text, at)
    } else {
        None
    }
}

fn about_values(text: &Text, error: &ParseError, place: Tokens) -> Option<Fault> {
    let (at, code) = (place.start, text.quote(place.clone()));
    let parts = |patterns: &[&str]| parts(error, patterns);
    let message = if let Some(parts) =
        parts(&["the type of `{}` is expected to be `{}`, but got `{}`"])
    {
        let equals = text.find(at..text.len(), "=")?;
        let value = Value::new(
            text,
            equals + 1..text.statement(equals).end,
            Type::new(parts[2], text),
        );
        let wanted = Type::new(parts[1], text);
        format!(
            "`{code}` is declared as {wanted}, but {value}. {}",
            value.conversion(&wanted)
        )
    } else if let Some(parts) = parts(&["cannot cast a {} to a {}"]) {
        let (value, wanted) = (
            Value::new(text, place.clone(), Type::new(parts[0], text)),
            Type::new(parts[1], text),
        );
        if text.word(at) == "bitcast" {
            format!(
                "`{code}` cannot take {}. Give it numbers with as many bits as {wanted} has.",
                value.ty
            )
        } else {
            format!(
                "{value}, which does not convert to {wanted}. {}",
                value.conversion(&wanted)
            )
        }
    } else if let Some(parts) = parts(&["unary operator `{}` is not defined for operand type `{}`"])
    {
        unary(
            parts[0],
            &Value::new(text, at + 1..place.end, Type::new(parts[1], text)),
        )
    } else if parts(&["the operand of the `*` operator"]).is_some() {
        match probe::value(text, at + 1..place.end) {
            _ if text.before(at) == "*" => {
                "WGSL has no `**`. Write `pow(x, y)`, or multiply `x * x`.".to_owned()
            }
            value => format!(
                "a `*` in front needs a pointer, and {}. Remove the `*`.",
                value?
            ),
        }
    } else if parts(&["direct access to atomic"]).is_some() {
        return Some(direct_atomic(text, place));
    } else if error.notes().any(|note| note.contains("swizzles"))
        && text.before(place.end - 1) == "."
    {
        format!(
            "`{code}` is several components, and not every compiler can assign those together. Assign each one, or the whole vector."
        )
    } else if parts(&["invalid left-hand side"]).is_some() {
        return names::unchangeable(text, at);
    } else if parts(&["increment/decrement"]).is_some() {
        return names::unchangeable(text, at).or_else(|| Some(uncountable(text, place)));
    } else {
        return None;
    };
    Some(text.fault(place, message))
}

fn unary(mark: &str, value: &Value) -> String {
    let advice = match (mark, value.ty.components()) {
        (_, None) => value.part(),
        ("!", _) => format!("Compare it instead: `{} == 0`.", value.tight()),
        (_, Some((_, "bool"))) => "Write `!` for its opposite.".to_owned(),
        ("-", Some((size, _))) => value.conversion(&Type::vector(size, "i32")),
        (_, Some((size, _))) => value.conversion(&Type::vector(size, "u32")),
    };
    format!("{value}, which cannot take a `{mark}` in front. {advice}")
}

fn uncountable(text: &Text, place: Tokens) -> Fault {
    let Some(value) = probe::value(text, place.clone()) else {
        return direct_atomic(text, place);
    };
    let mark = text.word(place.end);
    let sign = if mark == "++" { '+' } else { '-' };
    text.fault(
        place,
        format!(
            "`{mark}` works only on a `u32` or an `i32`, and {value}. Write `{} {sign}= 1`.",
            value.code
        ),
    )
}

fn direct_atomic(text: &Text, place: Tokens) -> Fault {
    let (code, function) = (
        text.quote(place.clone()),
        text.before(place.start.saturating_sub(1)),
    );
    let message = if text.before(place.start) == "("
        && (operands::is_atomic_function(function) || function == "arrayLength")
    {
        format!("`{function}` needs an address. Write `&{code}`.")
    } else if among(text.word(place.end), "+= -= ++ --") {
        format!(
            "`{code}` is atomic, so only the atomic functions can change it. Use `atomicAdd(&{code}, …)` or `atomicSub`."
        )
    } else {
        format!(
            "`{code}` uses an atomic directly. Read one with `atomicLoad(&…)`, and write it with `atomicStore`."
        )
    };
    text.fault(place, message)
}
