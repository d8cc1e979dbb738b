//! Words naga's errors for a learner: on the line at fault, with WGSL's own names, and with what to
//! do next.
//!
//! Those errors often lack a place, or name values by number. So these modules read the refused
//! statement again, and [`probe`] asks naga for whatever else they need. Only [`mod@overlooked`]
//! refuses anything that naga accepts.

mod brackets;
mod calls;
mod declarations;
mod habits;
mod names;
mod operands;
mod overlooked;
mod parser;
mod probe;
mod scope;
mod sentences;
mod syntax;
mod text;
mod textures;
mod types;
mod validator;
mod value;

use naga::Span;

pub use calls::miscounted_call;
pub use declarations::missing_entry_point;
pub use overlooked::overlooked;
pub use parser::parse_error;
use text::{Text, Tokens};
pub use validator::validation_error;

const LONGEST_LIST: usize = 12;

/// What is wrong, and where.
pub struct Fault {
    pub span: Span,
    pub message: String,
}

/// For an error that has no sentence of its own. naga's is passed on only if a reader could follow
/// it.
fn fallback(text: &Text, place: Tokens, cause: &str) -> Fault {
    let code = text.quote(place.clone());
    let prose: String = cause.split('`').step_by(2).collect();
    let shows_insides = cause.contains(['[', '{'])
        || cause.contains("::")
        || prose.chars().skip(1).any(char::is_uppercase);
    let message = match cause.trim_end_matches('.').split_at_checked(1) {
        Some((first, rest)) if !shows_insides => {
            format!(
                "`{code}` is not valid here: {}{rest}.",
                first.to_lowercase()
            )
        }
        _ => format!("`{code}` is not valid here. Check the type of each part of it."),
    };
    text.fault(place, message)
}

/// What stands for each `{}`, if the message has this pattern.
fn captures<'m>(pattern: &str, message: &'m str) -> Option<Vec<&'m str>> {
    let mut fixed = pattern.split("{}");
    let mut rest = message.strip_prefix(fixed.next()?)?;
    let mut found = Vec::new();
    for part in fixed {
        if part.is_empty() {
            found.push(std::mem::take(&mut rest));
        } else {
            let (captured, after) = rest.split_once(part)?;
            found.push(captured);
            rest = after;
        }
    }
    Some(found)
}

/// `a`, `b` and `c`.
fn listed(names: &[&str]) -> String {
    match names {
        [] => "nothing".to_owned(),
        [only] => format!("`{only}`"),
        _ if names.len() > LONGEST_LIST => {
            format!("`{}` and others", names[..LONGEST_LIST].join("`, `"))
        }
        [most @ .., last] => format!("`{}` and `{last}`", most.join("`, `")),
    }
}
