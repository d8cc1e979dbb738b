//! The errors of naga's validator.

use std::error::Error;
use std::mem::discriminant;

use naga::common::wgsl::TypeContext;
use naga::valid::{
    ComposeError, ConstExpressionError, EntryPointError, ExpressionError, FunctionError,
    LiteralError, TypeError, ValidationError, WidthError,
};
use naga::{Expression, Function, Module, Span, Statement, WithSpan};

use super::sentences::{
    DIVIDES_BY_ZERO, NO_SUCH_ELEMENT, NO_WIDE_NUMBERS, SHIFTS_TOO_FAR, TYPE_TOO_LARGE,
};
use super::text::{Text, Tokens};
use super::types::Type;
use super::{Fault, calls, declarations, fallback, operands, probe, scope};
use crate::tree::find_statement;

/// `validate` gives the validator's error for a source that has been cut short.
pub fn validation_error(
    source: &str,
    module: &Module,
    error: &WithSpan<ValidationError>,
    validate: impl Fn(&str) -> Option<ValidationError>,
) -> Fault {
    let text = &Text::new(source);
    let search = || {
        let is_same =
            |other: ValidationError| discriminant(&other) == discriminant(error.as_inner());
        let failure = probe::first_failure(text, |source| validate(source).is_some_and(is_same))?;
        Some(text.tokens(failure.span))
    };
    let innermost = error.spans().last().map(|(span, _)| text.tokens(*span));
    let inside = |function, name, error: &FunctionError| {
        // A literal that suits no type may come from a `const` elsewhere.
        let place = if is_stray_literal(error) {
            search()
        } else {
            innermost.clone()
        };
        in_function(text, module, function, name, place, error)
    };
    let (place, fault) = match error.as_inner() {
        ValidationError::Function {
            handle,
            name,
            source,
        } => inside(&module.functions[*handle], name, source),
        ValidationError::EntryPoint {
            name,
            source: EntryPointError::Function(source),
            ..
        } => {
            let entry = module.entry_points.iter().find(|entry| entry.name == *name);
            inside(&entry.expect("the error names it").function, name, source)
        }
        ValidationError::EntryPoint { name, source, .. } => {
            let name = scope::global(text, name, "fn").unwrap_or_default();
            (
                name..name + 1,
                declarations::bad_entry_point(text, module, name, source),
            )
        }
        other => {
            // A type has no place unless it is a struct.
            let Some(place) = innermost.clone().or_else(search) else {
                return probe::too_long(text);
            };
            (place.clone(), in_module(text, module, place, other))
        }
    };
    fault.unwrap_or_else(|| fallback(text, place, &root_cause(error.as_inner())))
}

fn root_cause(mut error: &dyn Error) -> String {
    while let Some(cause) = error.source() {
        error = cause;
    }
    error.to_string()
}

fn is_stray_literal(error: &FunctionError) -> bool {
    let FunctionError::Expression { source, .. } = error else {
        return false;
    };
    matches!(
        source,
        ExpressionError::Literal(LiteralError::Width(WidthError::Abstract))
    )
}

fn in_module(
    text: &Text,
    module: &Module,
    place: Tokens,
    error: &ValidationError,
) -> Option<Fault> {
    let message = match error {
        // A literal that could not take the type of its partner is left with a type that only
        // constants may have.
        ValidationError::Type {
            source: TypeError::WidthError(WidthError::Abstract),
            ..
        } => {
            return operands::misfit(text, place.clone())
                .or_else(|| calls::mixed_constructor(text, place));
        }
        ValidationError::Type { source, .. } => declarations::bad_type(source)?,
        ValidationError::GlobalVariable { handle, source, .. } => {
            declarations::bad_global(text, module, &module.global_variables[*handle], source)?
        }
        ValidationError::ConstExpression {
            source: ConstExpressionError::Compose(error),
            ..
        } => {
            return construction(text, place.start, error);
        }
        ValidationError::Layouter(_) => TYPE_TOO_LARGE.to_owned(),
        ValidationError::Override { name, source, .. }
            if source.to_string().starts_with("The type is not") =>
        {
            format!(
                "an `override` holds one number or `bool`. Declare `{name}` with `const`, or \
                 split it up."
            )
        }
        _ => return operands::misfit(text, text.statement(place.start)),
    };
    Some(text.fault(place, message))
}

/// Gives the place at fault too, in case there is no sentence for it.
fn in_function(
    text: &Text,
    module: &Module,
    function: &Function,
    name: &str,
    innermost: Option<Tokens>,
    error: &FunctionError,
) -> (Tokens, Option<Fault>) {
    let name = scope::global(text, name, "fn").unwrap_or_default();
    let whole = text.enclosing_declaration(name);
    // naga points at where a value was made, which may be a `let` far above the statement that
    // misuses it.
    let statement = find_statement(&function.body, &|statement, _| {
        is_at_fault(function, statement, error)
    });
    let inside = innermost.filter(|place| place.start > name && whole.contains(&place.start));
    let place = statement
        .filter(Span::is_defined)
        .map(|span| text.tokens(span))
        .or(inside)
        .unwrap_or(name..name + 1);
    let result = function
        .result
        .as_ref()
        .map(|result| Type::new(&module.to_ctx().type_to_string(result.ty), text));
    let fault = explain_function(text, name, result, place.clone(), error);
    (place, fault)
}

fn is_at_fault(function: &Function, statement: &Statement, error: &FunctionError) -> bool {
    match (statement, error) {
        (
            Statement::If { condition, .. }
            | Statement::Loop {
                break_if: Some(condition),
                ..
            },
            FunctionError::InvalidIfType(wrong),
        ) => condition == wrong,
        (
            Statement::Store { pointer, value },
            FunctionError::InvalidStoreTypes {
                pointer: to,
                value: from,
            },
        ) => (pointer, value) == (to, from),
        (Statement::Store { pointer, .. }, FunctionError::InvalidStorePointer(wrong)) => {
            pointer == wrong
        }
        (
            Statement::ImageStore { coordinate, .. },
            FunctionError::InvalidImageStore(ExpressionError::InvalidImageCoordinateType(_, wrong)),
        ) => coordinate == wrong,
        (
            Statement::ImageStore { image, .. },
            FunctionError::InvalidImageStore(ExpressionError::ExpectedGlobalVariable),
        ) => !matches!(function.expressions[*image], Expression::GlobalVariable(_)),
        (Statement::Return { value }, FunctionError::InvalidReturnType { expression, .. }) => {
            value == expression
        }
        (Statement::Switch { cases, .. }, FunctionError::ConflictingSwitchCase(wrong)) => {
            cases.iter().filter(|case| case.value == *wrong).count() > 1
        }
        _ => false,
    }
}

/// `name` is the position of the function's name.
fn explain_function(
    text: &Text,
    name: usize,
    result: Option<Type>,
    place: Tokens,
    error: &FunctionError,
) -> Option<Fault> {
    let statement = if is_stray_literal(error) {
        place.clone()
    } else {
        text.statement(place.start)
    };
    let function = text.word(name);
    let returns_needlessly = || {
        format!(
            "`{function}` has no result, so it cannot return a value. Add a type after `->`, or \
             write `return;`."
        )
    };
    let message = match error {
        FunctionError::InvalidIfType(_) if text.word(place.start) == "loop" => {
            let break_if = place.rev().find(|&at| text.word(at) == "if")?;
            return operands::condition(text, text.statement(break_if));
        }
        FunctionError::InvalidIfType(_) => {
            return operands::misfit(text, statement.clone())
                .or_else(|| operands::condition(text, statement));
        }
        FunctionError::InvalidAtomic(_) => {
            let mut calls = text
                .enclosing_declaration(name)
                .filter(|&at| operands::is_atomic_function(text.word(at)));
            return calls.find_map(|at| operands::misfit(text, at..at + 1));
        }
        FunctionError::InvalidStorePointer(_) => {
            let is_target = |&at: &usize| text.is_name(at) && text.word(at) != "atomicStore";
            let target = (place.start..statement.end).find(is_target)?;
            return Some(declarations::read_only(text, target));
        }
        FunctionError::InvalidImageStore(ExpressionError::ExpectedGlobalVariable) => {
            "not every compiler can store to a texture that is a parameter. Use the texture by \
             its own name."
                .to_owned()
        }
        FunctionError::InvalidReturnType { .. } => match result {
            None => returns_needlessly(),
            Some(result) if place.start == name => {
                let end = text.line(text.enclosing_declaration(name).end - 1);
                format!(
                    "`{function}` must return {result} on every path, but can reach its end, on \
                     line {end}. Put a `return` there."
                )
            }
            Some(result) => format!("`{function}` returns {result}. Give this `return` a value."),
        },
        FunctionError::Expression { .. }
            if result.is_none() && text.word(statement.start) == "return" =>
        {
            returns_needlessly()
        }
        FunctionError::Expression { source, .. } => {
            return operands::misfit_of(text, place.clone())
                .or_else(|| operands::misfit(text, statement.clone()))
                .or_else(|| expression(text, place, source))
                .or_else(|| calls::mixed_constructor(text, statement));
        }
        FunctionError::LocalVariable { name, .. } => format!(
            "`{name}` cannot be a variable in a function. Give an array a constant length, keep \
             atomics in `var<workgroup>`, and hold a pointer with `let`."
        ),
        FunctionError::InvalidArgumentType { name, .. } => {
            format!(
                "`{name}` cannot be passed by value. Use a buffer by its own name, and pass an \
                 index."
            )
        }
        FunctionError::NonConstructibleReturnType => {
            format!(
                "`{function}` cannot return a pointer, an atomic or an array with no length. \
                 Return an index or a value."
            )
        }
        FunctionError::PipelineInputRegularFunction { .. } => format!(
            "`{function}` is not marked as a kernel, so it cannot have a `@builtin`. Put \
             `@compute @workgroup_size(64)` before it, or remove the attribute."
        ),
        FunctionError::BreakOutsideOfLoopOrSwitch | FunctionError::ContinueOutsideOfLoop => {
            format!(
                "this `{}` is not in the body of a loop. Write `return` to leave the function.",
                text.word(place.start)
            )
        }
        FunctionError::MissingDefaultCase => {
            "a `switch` must cover every value. Add `default: {}`.".to_owned()
        }
        FunctionError::ConflictingSwitchCase(_) | FunctionError::MultipleDefaultCases => {
            "this `switch` has the same case twice. Remove one.".to_owned()
        }
        _ => return operands::misfit(text, statement),
    };
    Some(text.fault(place, message))
}

fn expression(text: &Text, place: Tokens, error: &ExpressionError) -> Option<Fault> {
    let at = place.start;
    let code = text.quote(place.clone());
    let sentence = match error {
        ExpressionError::DivideByZero => DIVIDES_BY_ZERO,
        ExpressionError::ShiftAmountTooLarge { .. } => SHIFTS_TOO_FAR,
        ExpressionError::IndexOutOfBounds(..) | ExpressionError::NegativeIndex(_) => {
            NO_SUCH_ELEMENT
        }
        ExpressionError::InvalidPointerType(_) => {
            if let Some(name) = text.find(text.statement(at), "arrayLength")
                && text.arguments(name).contains(&place)
            {
                return calls::array_length(text, name);
            }
            "`$code` has no fixed length, so it cannot be used whole. Take one element, as in \
             `$code[i]`."
        }
        ExpressionError::Literal(LiteralError::Width(WidthError::MissingCapability { .. })) => {
            NO_WIDE_NUMBERS
        }
        ExpressionError::InvalidCastArgument if text.word(at).ends_with("64") => NO_WIDE_NUMBERS,
        ExpressionError::InvalidBooleanVector(_) => {
            "`$code` needs a vector of `bool`. Give it a comparison, as in `all(a < b)`."
        }
        ExpressionError::InvalidArrayType(_) => return calls::array_length(text, at),
        ExpressionError::SelectConditionNotABool { .. }
        | ExpressionError::SelectValuesTypeMismatch { .. } => {
            return calls::select(text, at);
        }
        ExpressionError::Compose(error) => return construction(text, at, error),
        _ => return None,
    };
    Some(text.fault(place, sentence.replace("$code", &code)))
}

fn construction(text: &Text, name: usize, error: &ComposeError) -> Option<Fault> {
    match error {
        ComposeError::ComponentCount { given, expected } => Some(calls::wrong_components(
            text,
            name,
            &expected.to_string(),
            &given.to_string(),
        )),
        _ => calls::mixed_constructor(text, name..name + 1),
    }
}
