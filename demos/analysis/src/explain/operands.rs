//! Finds the operator, index, atomic or texture call in a refused statement whose operands do not
//! suit it.

use naga::keywords::wgsl::BUILTIN_IDENTIFIERS;

use super::text::{Text, Tokens, among};
use super::types::{FRACTION, Type};
use super::value::Value;
use super::{Fault, overlooked, probe, textures};

/// So that a long statement leaves some probes for other questions.
const MOST_OPERATIONS: usize = 24;

/// The innermost comes first, since the type of anything round it means nothing.
pub fn misfit(text: &Text, statement: Tokens) -> Option<Fault> {
    let mut operations: Vec<_> = statement
        .filter_map(|at| Some((at, extent(text, at)?)))
        .collect();
    operations.sort_by_key(|(_, extent)| extent.len());
    operations
        .into_iter()
        .take(MOST_OPERATIONS)
        .find_map(|(at, extent)| Some(text.fault(extent, judge(text, at)?)))
}

/// The same, for an operation whose extent is known.
pub fn misfit_of(text: &Text, operation: Tokens) -> Option<Fault> {
    let at = text
        .outermost(operation.clone())
        .find(|&at| extent(text, at).as_ref() == Some(&operation))?;
    Some(text.fault(operation, judge(text, at)?))
}

/// An operation with its operands, if there is one at this token.
fn extent(text: &Text, at: usize) -> Option<Tokens> {
    match text.word(at) {
        "[" => Some(text.left_operand(at).start..text.past(at)),
        name if is_atomic_function(name) && text.word(at + 1) == "(" => Some(at..text.past(at + 1)),
        _ if textures::is_call(text, at) => Some(at..text.past(at + 1)),
        _ => text
            .precedence(at)
            .map(|_| text.left_operand(at).start..text.right_operand(at).end),
    }
}

fn judge(text: &Text, at: usize) -> Option<String> {
    match text.word(at) {
        "[" => index(text, at),
        _ if textures::is_call(text, at) => textures::judge(text, at),
        _ if text.is_name(at) => atomic(text, at),
        _ => operator(text, at),
    }
}

pub fn is_atomic_function(name: &str) -> bool {
    name.starts_with("atomic") && BUILTIN_IDENTIFIERS.contains(&name)
}

fn index(text: &Text, opener: usize) -> Option<String> {
    let base = text.left_operand(opener);
    if let Some(base) = probe::value(text, base.clone()).or_else(|| probe::variable(text, base)) {
        let ty = base.ty.pointee().unwrap_or(base.ty.clone());
        let is_vector = ty.components().is_some_and(|(size, _)| size > 1);
        if !is_vector && !ty.is_array() && ty.matrix().is_none() {
            let is_struct = ty.components().is_none() && ty.atomic().is_none();
            let advice = if is_struct {
                "Name a member after a dot"
            } else {
                "Remove the index"
            };
            return Some(format!("{base}, which has no elements. {advice}."));
        }
    }
    let index = probe::value(text, opener + 1..text.partner(opener)?)?;
    let is_whole = index.ty.is_integer() && index.ty.components()?.0 == 1;
    let advice = index.conversion(&Type::vector(1, "u32"));
    (!is_whole).then(|| format!("an index must be a `u32` or an `i32`, and {index}. {advice}"))
}

fn atomic(text: &Text, name: usize) -> Option<String> {
    let function = text.word(name);
    let mut arguments = text.arguments(name).into_iter();
    let target = probe::value(text, arguments.next()?)?.target();
    let Some(held) = target.ty.pointee().as_ref().unwrap_or(&target.ty).atomic() else {
        let advice = if target.ty.is_array() {
            format!("Give it one element, as in `&{}[i]`.", target.code)
        } else {
            "Declare it as an `atomic<u32>` or an `atomic<i32>`.".to_owned()
        };
        return Some(format!(
            "`{function}` works only on an atomic, and {target}. {advice}"
        ));
    };
    let value = arguments
        .filter_map(|one| probe::value(text, one))
        .find(|value| !value.ty.fits(&held))?;
    let advice = match value.ty.components() {
        Some((1, "f32" | FRACTION)) => format!(
            "Atomics hold whole numbers, so scale it up and convert it, as in `{}({} * 256.0)`.",
            held.name(),
            value.tight()
        ),
        _ => value.conversion(&held),
    };
    Some(format!(
        "`{function}` needs {held} for `{}`, and {value}. {advice}",
        target.code
    ))
}

fn operator(text: &Text, at: usize) -> Option<String> {
    let mark = text.word(at);
    let left = text.left_operand(at);
    if mark == "=" && among(text.before(left.start), "let var const override : >") {
        return None;
    }
    if let Some(message) = overlooked::needs_brackets(text, at) {
        return Some(message);
    }
    let left = probe::value(text, left)?;
    let right = probe::value(text, text.right_operand(at))?;
    if text.precedence(at) != Some(0) {
        return binary(mark, &left, &right);
    }
    let wanted = match (mark, left.ty.components(), right.ty.components()) {
        ("=", ..) => Some(left.ty.clone()),
        ("<<=" | ">>=", ..) => None,
        ("+=" | "-=" | "*=" | "/=" | "%=", Some((_, scalar)), Some((1, _))) => {
            Some(Type::vector(1, scalar))
        }
        (_, Some(_), Some(_)) => Some(left.ty.clone()),
        _ => None,
    };
    match wanted {
        Some(wanted) if !right.ty.fits(&wanted) => {
            let advice = left
                .redeclaration(&right.ty)
                .unwrap_or_else(|| right.conversion(&wanted));
            Some(format!("{left}, but {right}. {advice}"))
        }
        _ if mark == "=" => None,
        _ => binary(mark.strip_suffix('=')?, &left, &right),
    }
}

fn binary(mark: &str, left: &Value, right: &Value) -> Option<String> {
    let sides = [left, right];
    if among(mark, "&& ||") {
        let truth = Type::vector(1, "bool");
        let side = sides.into_iter().find(|side| side.ty != truth)?;
        return Some(format!(
            "`{mark}` needs a `bool` on each side, and {side}. {}",
            side.conversion(&truth)
        ));
    }
    if let Some(side) = sides
        .into_iter()
        .find(|side| side.ty.components().is_none() && side.ty.matrix().is_none())
    {
        return Some(format!(
            "`{mark}` works on numbers and vectors, and {side}. {}",
            side.part()
        ));
    }
    let (Some((left_size, left_scalar)), Some((right_size, right_scalar))) =
        (left.ty.components(), right.ty.components())
    else {
        return with_matrix(mark, left, right);
    };
    if let Some(message) = sides.into_iter().find_map(|side| wrong_kind(mark, side)) {
        return Some(message);
    }

    if among(mark, "<< >>") {
        let wanted = Type::vector(left_size, "u32");
        let advice = right.conversion(&wanted);
        let message = format!("`{mark}` shifts by {wanted}, and {right}. {advice}");
        return (!right.ty.fits(&wanted)).then_some(message);
    }

    let scalars = [left_scalar, right_scalar].map(|scalar| Type::vector(1, scalar));
    let (changed, wanted) = if !scalars[0].fits(&scalars[1]) && !scalars[1].fits(&scalars[0]) {
        // Converting to a float loses the least.
        if matches!(right_scalar, "f32" | FRACTION)
            || left_scalar == "bool"
            || left.first_value.is_some()
        {
            (left, Type::vector(left_size, right_scalar))
        } else {
            (right, Type::vector(right_size, left_scalar))
        }
    } else if left_size == right_size
        || (among(mark, "+ - * / %") && left_size.min(right_size) == 1)
    {
        return None;
    } else if left_size.min(right_size) == 1
        && among(mark, "< <= > >= == !=")
        && left.ty.is_integer()
    {
        // Whole numbers in a vector are usually an id, of which one axis was meant.
        if left_size == 1 {
            (right, left.ty.clone())
        } else {
            (left, right.ty.clone())
        }
    } else if left_size == 1 {
        (left, right.ty.clone())
    } else {
        (right, left.ty.clone())
    };
    let kept = if std::ptr::eq(changed, left) {
        right
    } else {
        left
    };
    Some(format!(
        "`{mark}` cannot mix these types: {kept}, but {changed}. {}",
        changed.conversion(&wanted)
    ))
}

/// An operand that this operator takes with no partner at all.
fn wrong_kind(mark: &str, side: &Value) -> Option<String> {
    let is_bool = side.ty.components()?.1 == "bool";
    let advice = match mark {
        "==" | "!=" => return None,
        "&" | "|" if is_bool => return None,
        "^" if is_bool => "Write `!=`.".to_owned(),
        _ if is_bool => side.conversion(&Type::vector(side.ty.components()?.0, "u32")),
        _ if side.ty.is_integer() => return None,
        "^" => "It is exclusive or: write `pow(x, y)` for a power.".to_owned(),
        "&" | "|" | "<<" | ">>" => side.conversion(&Type::vector(side.ty.components()?.0, "u32")),
        _ => return None,
    };
    let takes = if is_bool { "numbers" } else { "whole numbers" };
    Some(format!("`{mark}` works on {takes}, and {side}. {advice}"))
}

fn with_matrix(mark: &str, left: &Value, right: &Value) -> Option<String> {
    let size = |side: &Value| side.ty.components().map(|(size, _)| size);
    let columns = left.ty.matrix().map(|(columns, _)| columns).or(size(left));
    let rows = right.ty.matrix().map(|(_, rows)| rows).or(size(right));
    let are_floats = [left, right]
        .iter()
        .all(|side| !matches!(side.ty.components(), Some((_, "i32" | "u32" | "bool"))));
    let fits = match mark {
        "*" => are_floats && (columns == rows || columns == Some(1) || rows == Some(1)),
        _ => among(mark, "+ -") && left.ty.matrix() == right.ty.matrix(),
    };
    let advice = "Multiply a matrix by floats only, and give it a vector with one component for \
                  each column.";
    (!fits).then(|| format!("`{mark}` cannot mix these types: {left}, but {right}. {advice}"))
}

/// The statement is an `if`, a `while`, a `break if`, or the middle of a `for`.
pub fn condition(text: &Text, statement: Tokens) -> Option<Fault> {
    let start = statement
        .clone()
        .find(|&at| !among(text.word(at), "else if while break"))?;
    let value = probe::value(text, start..statement.end)?;
    let advice = value.conversion(&Type::vector(1, "bool"));
    Some(text.fault(
        start..statement.end,
        format!("a condition must be a `bool`, and {value}. {advice}"),
    ))
}
