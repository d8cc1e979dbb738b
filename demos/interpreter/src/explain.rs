//! Words naga's errors for a learner, who cannot know what its numbers for expressions and types mean.

use std::error::Error;

use naga::WithSpan;
use naga::front::wgsl::ParseError;
use naga::valid::{EntryPointError, ExpressionError, FunctionError, ValidationError};

use crate::finding::Finding;

const LONGEST_QUOTE: usize = 60;

pub fn parse_error(error: &ParseError, line: u32) -> Finding {
    // Its advice, to enable f16, would only lead to this.
    if error.message().contains("`f16` enable extension") {
        return Finding::unsupported(line, "f16");
    }
    let labels = error.labels().map(|(_, label)| label);
    let labels = labels.filter(|label| !label.is_empty() && !error.message().contains(label));
    let parts: Vec<&str> = [error.message()].into_iter().chain(labels).chain(error.notes()).collect();
    Finding::compile(line, parts.join("; "))
}

pub fn validation_error(error: &WithSpan<ValidationError>, text: &str) -> String {
    let message = common_mistake(error.as_inner()).map_or_else(
        || {
            let causes =
                std::iter::successors(Some(error.as_inner() as &dyn Error), |cause| Error::source(*cause));
            without_handles(&causes.map(ToString::to_string).collect::<Vec<_>>().join(": "))
        },
        str::to_owned,
    );
    let quote = error.spans().last().and_then(|(span, _)| text.get(span.to_range()?));
    match quote.filter(|quote| quote.len() <= LONGEST_QUOTE && !quote.contains('\n')) {
        Some(quote) => format!("in `{quote}`: {message}"),
        None => message,
    }
}

fn common_mistake(error: &ValidationError) -> Option<&'static str> {
    let (ValidationError::Function { source, .. }
    | ValidationError::EntryPoint { source: EntryPointError::Function(source), .. }) = error
    else {
        return None;
    };
    Some(match source {
        FunctionError::InvalidStorePointer(_) => {
            "this cannot be written. A uniform is read-only, and so is a storage buffer without `read_write`"
        }
        FunctionError::InvalidIfType(_) => {
            "a condition must be one bool: compare a number, and give a vector to `all` or `any`"
        }
        FunctionError::InvalidReturnType { expression: None, .. } => {
            "the function must return a value on every path"
        }
        FunctionError::InvalidReturnType { .. } => {
            "the value does not have the type that the function returns"
        }
        FunctionError::Expression { source: ExpressionError::InvalidIndexType(_), .. } => {
            "an index must be an i32 or a u32"
        }
        _ => return None,
    })
}

/// Drops each ` [12]`.
fn without_handles(message: &str) -> String {
    let mut parts = message.split(" [");
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |text, part| match part.split_once(']') {
        Some((number, rest)) if number.parse::<u32>().is_ok() => text + rest,
        _ => text + " [" + part,
    })
}
