//! The errors of naga's front end. Their variants are private, so they are told apart by their
//! messages.

use naga::Span;
use naga::front::wgsl::{ParseError, parse_str};

use super::probe::{self, Failure};
use super::text::{Text, Tokens, among};
use super::types::Type;
use super::value::Value;
use super::{
    Fault, brackets, calls, captures, fallback, habits, names, operands, sentences, syntax,
};

/// How the messages about types start. naga may place these where a value was made, which may be a
/// `let` far above, or nowhere. It also goes past some earlier mistakes, such as a `u32` times an
/// `f32`, with a type that it guesses.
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
        None => match spans.last() {
            Some(span) => at_its_place(&text, error, span),
            None => probe::too_long(&text),
        },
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
        .find(|place| statement.contains(&place.start))
        .unwrap_or(statement.start..statement.end - 1);
    reword(&text, &error, place, statement)
}

fn reword(text: &Text, error: &ParseError, place: Tokens, statement: Tokens) -> Fault {
    about_words(text, error, place.start)
        .or_else(|| operands::misfit(text, statement.clone()))
        .or_else(|| about_calls(text, error, place.clone(), statement))
        .or_else(|| about_values(text, error, place.clone()))
        .or_else(|| sentences::find(text, error.message(), place.clone()))
        .unwrap_or_else(|| fallback(text, place, error.message()))
}

/// The first of `patterns` that the error's message has.
fn parts<'e>(error: &'e ParseError, patterns: &[&str]) -> Option<Vec<&'e str>> {
    patterns
        .iter()
        .find_map(|pattern| captures(pattern, error.message()))
}

fn about_words(text: &Text, error: &ParseError, at: usize) -> Option<Fault> {
    let says = |start| parts(error, &[start]).is_some();
    let fault = if let Some(parts) = parts(error, &["expected {}, found \""]) {
        syntax::unexpected(text, at, parts[0])
    } else if says("repeated attribute") {
        repeated_attribute(text, at)?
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
        recursion(text, error)?
    } else if says("redefinition of") {
        names::declared_twice(text, at, text.tokens(error.labels().nth(1)?.0).start)
    } else {
        return None;
    };
    Some(fault)
}

fn repeated_attribute(text: &Text, at: usize) -> Option<Fault> {
    let name = text.word(at);
    let line = text.line(at);
    let first = text
        .find(text.statement(at), name)
        .filter(|&first| first < at)?;
    let message =
        format!("`@{name}` is repeated on line {line}. Remove one, or finish the declaration.");
    Some(text.fault_at(first, message))
}

fn recursion(text: &Text, error: &ParseError) -> Option<Fault> {
    // Every second label is a use, on the way from some declaration into the circle and round it.
    let labels = error.labels().skip(1).step_by(2);
    let mut uses: Vec<usize> = labels.map(|(span, _)| text.tokens(span).start).collect();
    let last = uses.pop()?;
    let circle = uses
        .into_iter()
        .rev()
        .take_while(|&at| text.word(at) != text.word(last));
    let first = circle.fold(last, usize::min);
    let message = format!(
        "`{}` uses itself, directly or through another declaration. WGSL has no recursion, so use \
         a loop.",
        text.word(first)
    );
    Some(text.fault_at(first, message))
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
        let wanted = Type::new(parts[0], text);
        calls::wrong_type(text, statement, error, &wanted, Type::new(parts[1], text))
    } else if let Some(parts) = parts(&["automatic conversions cannot convert `{}` to `{}`"]) {
        let wanted = Type::new(parts[1], text);
        calls::wrong_type(text, statement, error, &wanted, Type::new(parts[0], text))
    } else if parts(&["invalid type for constructor", "failed to convert"]).is_some() {
        calls::mixed_constructor(text, statement)
    } else if parts(&["{} `select` call"]).is_some() {
        calls::select(text, text.enclosing_bracket(at)?.checked_sub(1)?)
    } else if parts(&["Expected "]).is_some() && text.word(at) == "select" {
        calls::select(text, at)
    } else {
        None
    }
}

fn about_values(text: &Text, error: &ParseError, place: Tokens) -> Option<Fault> {
    let at = place.start;
    let code = text.quote(place.clone());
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
        let value = Value::new(text, place.clone(), Type::new(parts[0], text));
        let wanted = Type::new(parts[1], text);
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
        if text.before(at) == "*" {
            "WGSL has no `**`. Write `pow(x, y)`, or multiply `x * x`.".to_owned()
        } else {
            let value = probe::value(text, at + 1..place.end)?;
            format!("a `*` in front needs a pointer, and {value}. Remove the `*`.")
        }
    } else if parts(&["direct access to atomic"]).is_some() {
        return Some(direct_atomic(text, place));
    } else if error.notes().any(|note| note.contains("swizzles"))
        && text.before(place.end - 1) == "."
    {
        format!(
            "`{code}` is several components, and not every compiler can assign those together. \
             Assign each one, or the whole vector."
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
    let code = text.quote(place.clone());
    let function = text.before(place.start.saturating_sub(1));
    let message = if text.before(place.start) == "("
        && (operands::is_atomic_function(function) || function == "arrayLength")
    {
        format!("`{function}` needs an address. Write `&{code}`.")
    } else if among(text.word(place.end), "+= -= ++ --") {
        format!(
            "`{code}` is atomic, so only the atomic functions can change it. Use \
             `atomicAdd(&{code}, …)` or `atomicSub`."
        )
    } else {
        format!(
            "`{code}` uses an atomic directly. Read one with `atomicLoad(&…)`, and write it with \
             `atomicStore`."
        )
    };
    text.fault(place, message)
}
