//! Brackets that do not pair up. A parser notices that only later, perhaps in another file.

use super::Fault;
use super::text::{Text, among};

/// `stop` is the token at which the parser gave up.
pub fn unpaired(text: &Text, stop: usize) -> Option<Fault> {
    unpaired_in_statement(text, stop)
        .or_else(|| missing_brace(text))
        .or_else(|| spare_brace(text, stop))
}

fn is_lone(text: &Text, at: usize, brackets: &str) -> bool {
    among(text.word(at), brackets) && text.partner(at).is_none()
}

fn unpaired_in_statement(text: &Text, stop: usize) -> Option<Fault> {
    let since_brace = (0..=stop)
        .rev()
        .take_while(|&at| at == stop || !among(text.word(at), "{ }"));
    let mut lone = since_brace.filter(|&at| is_lone(text, at, "( [ <"));
    if let Some(at) = lone.find(|&at| text.word(at) != "<" || text.opens_template(at)) {
        let opener = text.word(at);
        let before = text.before(at);
        let closer = match opener {
            "(" => ')',
            "[" => ']',
            _ => '>',
        };
        let after = if text.starts_line(at) {
            String::new()
        } else {
            format!(" after `{before}`")
        };
        return Some(text.fault_at(
            at,
            format!("the `{opener}`{after} is never closed. Add its `{closer}`."),
        ));
    }
    let at = (stop..text.len())
        .take_while(|&at| text.line(at) == text.line(stop))
        .find(|&at| is_lone(text, at, ") ]"))?;
    let opener = if text.word(at) == ")" { '(' } else { '[' };
    Some(text.fault_at(
        at,
        format!(
            "this `{}` closes nothing. Remove it, or add its `{opener}`.",
            text.word(at)
        ),
    ))
}

/// That of the statement which a `{` belongs to.
fn margin(text: &Text, opener: usize) -> usize {
    let mut start = opener;
    while start > 0 && !among(text.before(start), "; { }") {
        start = text.partner(start - 1).unwrap_or(start).min(start - 1);
    }
    text.indentation(start)
}

/// Counting blames the outermost `{`, since each inner one takes the next `}`. Indentation shows
/// which was meant.
fn missing_brace(text: &Text) -> Option<Fault> {
    let outermost = (0..text.len()).find(|&at| is_lone(text, at, "{"))?;
    // Each `{`, with its margin if what it holds is indented.
    let mut open: Vec<(usize, Option<usize>)> = Vec::new();
    for at in outermost..=text.len() {
        if let Some(&(opener, Some(margin))) = open.last()
            && text.starts_line(at)
            && (at == text.len()
                || text.indentation(at) < margin + usize::from(text.word(at) != "}"))
        {
            let message = format!(
                "this `{{` is never closed. Put a `}}` after the code on line {}.",
                text.line(at - 1)
            );
            return Some(text.fault_at(opener, message));
        }
        if text.word(at) == "{" {
            let margin = margin(text, at);
            let is_indented = !text.starts_line(at + 1) || text.indentation(at + 1) > margin;
            open.push((at, is_indented.then_some(margin)));
        } else if text.word(at) == "}" {
            open.pop();
        }
    }
    Some(text.fault_at(
        outermost,
        "this `{` is never closed. Add a `}` here, or to a block inside it.",
    ))
}

/// A spare `}` ends its function early, and the parser stops at whatever comes next.
fn spare_brace(text: &Text, stop: usize) -> Option<Fault> {
    let lone = (stop..text.len()).find(|&at| is_lone(text, at, "}"))?;
    let is_misplaced = |at: usize| match text.partner(at) {
        Some(opener) if text.word(at) == "}" && text.line(opener) < text.line(at) => {
            !text.starts_line(at) || text.indentation(at) != margin(text, opener)
        }
        _ => false,
    };
    let last_closed = text
        .declarations()
        .filter(|one| one.end <= stop && text.before(one.end) == "}")
        .last();
    let misplaced = last_closed.and_then(|mut function| function.find(|&at| is_misplaced(at)));
    let guilty = misplaced.or((lone == stop).then_some(lone))?;
    Some(text.fault_at(
        guilty,
        "there is one `}` too many. Remove this one, or add the `{` that it should close.",
    ))
}
