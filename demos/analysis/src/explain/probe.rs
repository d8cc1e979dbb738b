//! Learns what naga's errors leave out, by giving it altered copies of the source.

use std::collections::HashMap;

use naga::Span;
use naga::front::wgsl::parse_str;

use super::text::{Text, Tokens, among};
use super::types::Type;
use super::value::Value;
use super::{Fault, captures, scope};

/// Each probe is a whole parse. The work of all of them is bounded, in tokens squared, and so is
/// their number.
const MOST_WORK: usize = 1_000_000_000;
const MOST_PARSES: usize = 120;
/// A parse takes time with the square of each declaration's length, once that is past about this
/// many tokens.
const SHORT_DECLARATION: usize = 300;

/// Whether the source may be parsed this many times more.
fn affords(text: &Text, parses: usize) -> bool {
    let total = text.parses.get() + parses;
    let work = |tokens: Tokens| {
        tokens
            .len()
            .saturating_mul(tokens.len() + SHORT_DECLARATION)
    };
    let each = || text.declarations().map(work).fold(1, usize::saturating_add);
    text.parses.set(total);
    total <= MOST_PARSES && total <= MOST_WORK / each()
}

/// What to say of an error with no place, when there is no time to search for one.
pub fn too_long(text: &Text) -> Fault {
    let longest = text
        .declarations()
        .max_by_key(|declaration| declaration.len())
        .unwrap_or_default();
    let message = "the types go wrong somewhere, and this declaration is too long to search. \
                   Split it into shorter ones.";
    text.fault_at(longest.start, message)
}

/// An expression with its type. naga names the type of an operand that it refuses, and `!` refuses
/// all but a `bool`.
pub fn value(text: &Text, tokens: Tokens) -> Option<Value> {
    let ty =
        type_under(text, "!", tokens.clone()).or_else(|| type_under(text, "-", tokens.clone()))?;
    Some(Value::new(text, tokens, ty))
}

/// The same for a variable, which cannot be read whole if it holds an atomic.
pub fn variable(text: &Text, tokens: Tokens) -> Option<Value> {
    let ty = type_under(text, "!&", tokens.clone())?.pointee()?;
    Some(Value::new(text, tokens, ty))
}

/// Turns `x` into `x[!(x)]`, which parses wherever `x` does and has the same names in scope.
fn type_under(text: &Text, operator: &str, tokens: Tokens) -> Option<Type> {
    if !affords(text, 1) {
        return None;
    }
    let bytes = text.bytes(tokens);
    let (before, after) = text.source.split_at(bytes.end);
    let operand = &before[bytes.start..];
    let error = parse_str(&format!("{before}[{operator}({operand})]{after}")).err()?;
    let name = captures("unary operator {} type `{}`", error.message())?[1];
    let (span, _) = error.labels().next()?;
    (span.to_range()?.start == bytes.end + 1).then(|| Type::new(name, text))
}

/// The first declaration or statement with which a source fails.
pub struct Failure {
    pub span: Span,
    /// The source as far as that, and as far as just before it. The rest is blank.
    pub with: String,
    pub without: String,
}

pub fn first_failure(text: &Text, fails: impl Fn(&str) -> bool) -> Option<Failure> {
    let mut steps = Vec::new();
    let mut statements = Vec::new();
    let mut declared = HashMap::new();
    for declaration in text.declarations() {
        let body = text
            .find(declaration.clone(), "fn")
            .and_then(|at| text.find(at..declaration.end, "{"));
        let head = declaration.start..body.map_or(declaration.end, |body| body + 1);
        if let Some(name) = head.clone().find(|&at| scope::is_declared_at(text, at)) {
            declared.insert(text.word(name), head.clone());
        }
        statements.extend(split_statements(text, head.end..declaration.end));
        steps.push(head);
    }
    steps.append(&mut statements);
    if !affords(text, steps.len().max(1).ilog2() as usize + 3) {
        return None;
    }

    let first = |count: usize| keeping(text, &steps[..count.min(steps.len())], declared.clone());
    let counts: Vec<usize> = (1..steps.len()).collect();
    let passing = counts.partition_point(|&count| !fails(&first(count)));
    let step = steps.get(passing).cloned().unwrap_or(0..text.len());
    Some(Failure {
        span: text.bytes(step).into(),
        with: first(passing + 1),
        without: first(passing),
    })
}

fn split_statements(text: &Text, body: Tokens) -> Vec<Tokens> {
    let mut statements = Vec::new();
    let mut start = body.start;
    let mut at = body.start;
    while at < body.end {
        let word = text.word(at);
        // The semicolons of a `for` end nothing.
        at = if word == "(" { text.past(at) } else { at + 1 };
        if among(word, "; { }") {
            statements.push(start..at);
            start = at;
        }
    }
    statements
}

/// Keeps these steps, the braces that close them, and the declarations that they name. No byte
/// moves.
fn keeping(text: &Text, steps: &[Tokens], mut declared: HashMap<&str, Tokens>) -> String {
    let mut kept = vec![false; text.len()];
    let mut pending = steps.to_vec();
    while let Some(step) = pending.pop() {
        for at in step {
            kept[at] = true;
            kept[text.partner(at).unwrap_or(at)] = true;
            if let Some(declaration) = declared.remove(text.word(at)) {
                pending.push(declaration);
            }
        }
    }
    let mut bytes = text.source.as_bytes().to_vec();
    for at in (0..text.len()).filter(|&at| !kept[at]) {
        bytes[text.bytes(at..at + 1)].fill(b' ');
    }
    String::from_utf8_lossy(&bytes).into_owned()
}
