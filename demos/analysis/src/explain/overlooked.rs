//! Slips that WGSL forbids and naga lets through. A browser would refuse them.

use naga::valid::ModuleInfo;
use naga::{Expression, Handle, Module, Statement, TypeInner};

use super::Fault;
use super::text::{Text, among};
use crate::tree::find_statement;

const BITWISE: &str = "& | ^";
const COMPARISONS: &str = "== != < > <= >=";

pub fn overlooked(source: &str, module: &Module, info: &ModuleInfo) -> Option<Fault> {
    let text = Text::new(source);
    let unbracketed =
        (0..text.len()).find_map(|at| Some(text.fault_at(at, needs_brackets(&text, at)?)));
    unbracketed.or_else(|| assigned_atomic(&text, module, info))
}

/// WGSL's grammar gives some pairs of operators no order. `at` is the one that C would apply last.
pub fn needs_brackets(text: &Text, at: usize) -> Option<String> {
    let outer = text.word(at);
    text.precedence(at)?;
    let clashes = |inner: &str| match outer {
        "&" | "|" | "^" => inner != outer,
        "<<" | ">>" => true,
        "&&" => among(inner, BITWISE),
        "||" => among(inner, BITWISE) || inner == "&&",
        _ => among(outer, COMPARISONS) && among(inner, COMPARISONS),
    };
    let mut operands = text
        .outermost(text.left_operand(at))
        .chain(text.outermost(text.right_operand(at)));
    let inner =
        operands.find(|&other| clashes(text.word(other)) && text.precedence(other).is_some())?;
    let inner = text.word(inner);
    Some(if among(outer, COMPARISONS) {
        "comparisons cannot be chained. Join two of them with `&&`.".to_owned()
    } else {
        format!(
            "WGSL does not choose between `{inner}` and `{outer}`. Put the one that should go \
             first in brackets."
        )
    })
}

/// naga makes the same statement of an assignment as of `atomicStore`.
fn assigned_atomic(text: &Text, module: &Module, info: &ModuleInfo) -> Option<Fault> {
    let helpers = module
        .functions
        .iter()
        .map(|(handle, function)| (function, &info[handle]));
    let entries = module
        .entry_points
        .iter()
        .enumerate()
        .map(|(at, entry)| (&entry.function, info.get_entry_point(at)));
    let span = helpers.chain(entries).find_map(|(function, info)| {
        let is_atomic = |pointer: Handle<Expression>| {
            let pointee = info[pointer]
                .ty
                .inner_with(&module.types)
                .pointer_base_type();
            pointee.is_some_and(|pointee| {
                matches!(pointee.inner_with(&module.types), TypeInner::Atomic(_))
            })
        };
        find_statement(&function.body, &|statement, span| {
            matches!(*statement, Statement::Store { pointer, .. } if is_atomic(pointer))
                && text.word(text.tokens(span).start) != "atomicStore"
        })
    })?;
    let statement = text.tokens(span);
    let target = text.quote(statement.start..text.find(statement.clone(), "=")?);
    Some(text.fault(
        statement,
        format!("`{target}` is atomic, so `=` cannot write it. Use `atomicStore(&{target}, …)`."),
    ))
}
