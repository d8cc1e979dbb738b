//! Tokens that the grammar does not allow where they stand.

use naga::Span;

use super::sentences::NO_TEXT;
use super::text::{KEYWORDS, Text, among};
use super::{Fault, names, scope};

/// A fault in the characters themselves, at the place where the parser stopped.
pub fn bad_characters(text: &Text, span: Span) -> Option<Fault> {
    let start = span.to_range()?.start;
    let at = text.tokens(span).start;
    let rest = text.source.get(start..)?;
    let first = rest.chars().next()?;
    let message = if rest.starts_with("/*") {
        "this comment is never closed. End it with `*/`.".to_owned()
    } else if matches!(first, '"' | '\'' | '`') {
        NO_TEXT.to_owned()
    } else if !first.is_ascii_graphic() && !first.is_alphabetic() {
        format!(
            "the character U+{:04X} is not part of WGSL. Delete it, and type it again.",
            u32::from(first)
        )
    } else if text.is_number(at) && text.bytes(at..at + 1).start < start {
        return Some(bad_number(text, at));
    } else {
        return None;
    };
    Some(Fault {
        span: Span::from(start..start + first.len_utf8()),
        message,
    })
}

pub fn bad_number(text: &Text, at: usize) -> Fault {
    let number = text.quote(at..at + 1);
    text.fault_at(
        at,
        format!(
            "`{number}` is not a number in WGSL. Write one like `1000`, `1000u`, `1.5` or `0xff`."
        ),
    )
}

/// `expected` is in naga's words.
pub fn unexpected(text: &Text, at: usize, expected: &str) -> Fault {
    let word = text.word(at);
    match expected {
        "variable access" => {
            return text.fault_at(
                at,
                format!("`{word}` is a function or a type, not a value. Call it: `{word}(…)`."),
            );
        }
        "function name" => return not_a_function(text, at),
        _ => {}
    }
    if let Some(fault) = misplaced_keyword(text, at).or_else(|| missing_return(text, at)) {
        return fault;
    }
    if expected.starts_with("global item") {
        return outside_function(text, at);
    }
    if let Some(message) = wrong_token(text, at, expected) {
        return text.fault_at(at, message);
    }
    // Something is missing from the end of a line, rather than from the start of the next, which
    // may be in another file.
    let ends_line = text.starts_line(at) && !among(text.before(at), ", ; { }");
    let blamed = if ends_line { at.saturating_sub(1) } else { at };
    text.fault_at(blamed, missing_token(text, at, expected, ends_line))
}

/// A line stops short, and the parser has taken the keyword that starts the next for a name. The
/// next may be in another file.
pub fn unfinished(text: &Text, stop: usize) -> Option<Fault> {
    let start = text.statement(stop).start;
    let is_cut_short = |&at: &usize| {
        let is_keyword = among(
            text.word(at),
            "fn struct override alias const var let for while loop switch return",
        );
        (is_keyword || (at == stop && text.word(at) == "@"))
            && text.starts_line(at)
            && !among(text.before(at), "( ,")
            && !text.ends_value(at - 1)
            && text.partner(at - 1).is_none()
    };
    let next = (start + 1..=stop).find(is_cut_short)?;
    Some(text.fault_at(
        next - 1,
        format!(
            "`{}` is not finished. Finish it, or remove it.",
            text.quote(start..next)
        ),
    ))
}

pub fn not_a_function(text: &Text, at: usize) -> Fault {
    let name = text.word(at);
    let line = text.line(scope::declaration(text, at).unwrap_or(at));
    let message = format!(
        "`{name}` is the value declared on line {line}, not a function. Index it with `[…]`, \
         multiply with `*`, or rename it."
    );
    text.fault_at(at, message)
}

/// naga takes any word that starts a statement for a variable, and so stops at the token after it.
fn misplaced_keyword(text: &Text, at: usize) -> Option<Fault> {
    let first = text.statement(at).start;
    let word = text.word(first);
    let in_braces = text.enclosing_bracket(first).is_some();
    let message = match word {
        "else" if !follows_if(text, first) => {
            "this `else` follows no `if`. Put it straight after the `}` of one.".to_owned()
        }
        "fn" | "struct" | "override" | "alias" if in_braces => {
            format!("`{word}` cannot be used inside a function. Move this declaration outside.")
        }
        _ if text.is_name(first)
            && scope::declaration(text, first).is_none()
            && text.word(first + 1) != ":" =>
        {
            let keyword = names::nearest(word, KEYWORDS.split(' '))?;
            format!("`{word}` is not a keyword. Write `{keyword}`.")
        }
        _ => return None,
    };
    Some(text.fault_at(first, message))
}

fn follows_if(text: &Text, at: usize) -> bool {
    let opener = text
        .partner(at.wrapping_sub(1))
        .filter(|_| text.before(at) == "}");
    opener.is_some_and(|opener| text.find(text.statement(opener), "if").is_some())
}

/// Rust returns the last expression of a function.
fn missing_return(text: &Text, at: usize) -> Option<Fault> {
    let statement = text.statement(at);
    let name = text.enclosing_function(at)?;
    let has_result = text.word(text.past(name + 1)) == "->" && statement.start > name;
    let is_value = text.ends_value(statement.end.checked_sub(1)?)
        && statement
            .clone()
            .all(|at| text.precedence(at) != Some(0) && !among(text.word(at), KEYWORDS));
    // A call in an inner block is more likely to have lost its semicolon.
    let is_call =
        text.past(statement.start + 1) == statement.end && text.word(statement.start + 1) == "(";
    let is_last = text.word(statement.end) == "}"
        && (!is_call || statement.end + 1 == text.enclosing_declaration(at).end);
    let message = format!(
        "WGSL returns a value only when told to. Write `return {};`.",
        text.quote(statement.clone())
    );
    (has_result && is_value && is_last).then(|| text.fault(statement, message))
}

fn outside_function(text: &Text, at: usize) -> Fault {
    let message = match text.word(at) {
        "let" => "`let` works only inside a function. Write `const` here.".to_owned(),
        word => format!(
            "`{word}` cannot start a declaration. Start one with `fn`, `const`, `var` or \
             `struct`, and keep statements inside a function."
        ),
    };
    text.fault_at(at, message)
}

fn wrong_token(text: &Text, at: usize, expected: &str) -> Option<String> {
    let word = text.word(at);
    let statement = text.statement(at);
    let first = text.word(statement.start);
    Some(match (word, expected) {
        ("++" | "--", _) => format!(
            "`{word}` has no value in WGSL, and follows its variable. Write `i{word};` as a \
             statement of its own."
        ),
        ("=", _) if among(first, "if else while") && text.precedence(at).is_some() => {
            "`=` assigns, and a condition must compare. Write `==`.".to_owned()
        }
        ("=", "`;`") if text.precedence(at).is_some() => {
            "an assignment has no value in WGSL. Give each one its own statement, or compare with \
             `==`."
                .to_owned()
        }
        ("==", "assignment or increment/decrement") => {
            "`==` compares. Write `=` to assign.".to_owned()
        }
        (";", "`,`") if text.word(text.enclosing_declaration(at).start) == "struct" => {
            "a struct's members are separated by commas. Write `,` for this `;`.".to_owned()
        }
        (",", "`;`" | "`=`") if among(first, "let var const") => {
            "a declaration makes one name, and ends in `;`. Give each name its own.".to_owned()
        }
        (",", "`;`") if first == "for" => {
            "the three parts of a `for` are separated by `;`. Put one thing in each.".to_owned()
        }
        (",", "`)`") => "only one value goes between these brackets. Make a vector or a struct of \
                         several."
            .to_owned(),
        (",", "`]`") => "an index is one number. Write `grid[row][column]`, or `grid[row * width \
                         + column]`."
            .to_owned(),
        (_, "statement") => {
            format!(
                "a statement cannot start with `{word}`. Remove it, or add what should come \
                 before it."
            )
        }
        _ if expected.starts_with("switch item") => {
            "a `switch` holds only `case` and `default`. Move this inside the braces of one."
                .to_owned()
        }
        _ => return None,
    })
}

fn missing_token(text: &Text, at: usize, expected: &str, ends_line: bool) -> String {
    let statement = text.statement(at);
    let previous = at.saturating_sub(1);
    let last = text.quote(if among(text.word(previous), ") ]") {
        text.left_operand(at)
    } else {
        previous..at
    });
    let so_far = text.quote(statement.start..at);
    let next = text.quote(at..at + 1);
    let missing = match expected {
        "`;`" if ends_line || next == "}" => "a `;`",
        "`{`" if text.word(statement.end) != "{" || ends_line => {
            return format!(
                "a `{{` is missing after `{last}`. Put the body in braces, even if it is one \
                 statement."
            );
        }
        "operation (`=`)" if next == ";" && text.find(statement, "let const").is_some() => {
            return format!(
                "`{so_far}` needs a value. Give it one with `=`, or declare it with `var`."
            );
        }
        "`:`" if !text.is_name(at) => {
            return format!("`{last}` needs a type. Write it after a colon, as in `{last}: f32`.");
        }
        "assignment or increment/decrement" => {
            return format!(
                "`{so_far}` is not a whole statement. Assign to it with `=`, call it with `(…)`, \
                 or use it in a `let`."
            );
        }
        "`;`" => "a `;` or an operator",
        "`)`" | "template args end" => "a `,` or an operator",
        "`{`" if last == "else" => "a `{` or an `if`",
        "`{`" => "a `{` or an operator",
        "operation (`=`)" => "an `=`",
        "expression" if last == "return" && next == "}" => "a `;`",
        "expression" => "a value",
        "identifier" if among(&last, ": ->") => "a type",
        "identifier" => "a name",
        _ if expected.starts_with("workgroup size") => "a `,` or a `)`",
        _ if expected.len() == 3 && expected.starts_with('`') => &format!("a {expected}"),
        _ if expected.starts_with("for loop") || expected.starts_with("LHS") => {
            "a variable to assign to"
        }
        _ => "something",
    };
    if ends_line || next == "}" || at >= text.len() {
        format!("{missing} is missing after `{last}`. Add it.")
    } else {
        format!(
            "{missing} is missing between `{last}` and `{next}`. Add it, or remove what does not \
             belong."
        )
    }
}
