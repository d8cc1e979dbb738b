//! The errors that need only a fixed sentence, with the code at fault put into it.

use super::text::{Text, Tokens};
use super::{Fault, captures};

pub const NO_TEXT: &str =
    "WGSL has no strings, and cannot print. Write a number to a buffer to see it.";
pub const NO_WIDE_NUMBERS: &str = "WGSL has no 64-bit numbers. Use `f32`, `i32` or `u32`.";
pub const TYPE_TOO_LARGE: &str = "this type is over the limit of 2 GiB. Make it smaller.";
const NOT_CONSTANT: &str = "`$code` is not known until the kernel runs, so a `const`, an \
                            attribute or an array's length cannot use it. Use `let` for such a \
                            value.";
const TOO_LARGE: &str = "`$code` is out of range for its type. Make it smaller.";
pub const DIVIDES_BY_ZERO: &str = "`$code` divides by zero. Divide by something else.";
pub const SHIFTS_TOO_FAR: &str = "`$code` shifts by 32 or more. Shift by 31 at most.";
pub const NO_SUCH_ELEMENT: &str =
    "`$code` does not exist. Use an index from 0 to one less than the length.";

/// How a message starts, and what to say instead. `$code` is the text at fault, and `$0` is the
/// first `{}`.
const SENTENCES: &[(&str, &str)] = &[
    (
        "the `f16` enable",
        "the interpreter does not support f16. Use `f32`.",
    ),
    ("the `wgpu_f64` enable", NO_WIDE_NUMBERS),
    (
        "the `wgpu_{}` enable",
        "`$code` is not part of WGSL, and browsers do not have it. Remove it.",
    ),
    ("type is too large", TYPE_TOO_LARGE),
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
        "`$code` is an `override`, so a `const` cannot use it. Declare this with `override` or \
         `let`.",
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
        "WGSL has no built-in value `$code`. Choose from `global_invocation_id`, \
         `local_invocation_id`, `local_invocation_index`, `workgroup_id` and `num_workgroups`.",
    ),
    (
        "unknown address space",
        "`$code` is not an address space. Choose from `storage`, `uniform`, `workgroup`, \
         `private` and `function`.",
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
        "`$code` needs to say what it holds. Write it as in `vec2<f32>`, `array<f32, 4>` or \
         `ptr<function, f32>`.",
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
        "`$code` reads as a type with angle brackets. Call it with `(…)`, or put each comparison \
         in round brackets.",
    ),
    (
        "unexpected expression",
        "`$code` is a value, and a type or an address space is needed here. Write one, or rename \
         the value.",
    ),
    (
        "type `mat{}` is not constructible",
        "`$code` needs a number for each element, or a vector for each column. Count its \
         arguments.",
    ),
    (
        "type `{}` is not constructible",
        "`$code` would hold an array with no length, or an atomic, and those cannot be copied. \
         Use one element at a time.",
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
        "`$code` returns nothing. Call it as a statement of its own, or give the function a \
         result with `->`.",
    ),
    (
        "unused return value",
        "`$code` changes nothing, and its result is not used. Assign the result to something.",
    ),
    (
        "entry point cannot be called",
        "`$code` is an entry point, which only a dispatch can call. Move the shared work to \
         another function.",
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
        "a `switch` chooses by an `i32` or a `u32`, and `$code` is neither. Convert it, or use \
         `if`.",
    ),
    (
        "invalid `switch` case",
        "`$code` is not a constant of the type that the `switch` chooses by. Write one that is.",
    ),
    (
        "A break if",
        "`break if` works only at the end of a `continuing` block. Write `if … { break; }`.",
    ),
    ("String literals", NO_TEXT),
];

/// Our sentence for one of the parser's messages, if the table has one.
pub fn find(text: &Text, original: &str, place: Tokens) -> Option<Fault> {
    let (found, sentence) = SENTENCES
        .iter()
        .find_map(|(start, sentence)| Some((captures(start, original)?, sentence)))?;
    let mut message = sentence.replace("$code", &text.quote(place.clone()));
    for (number, part) in found.into_iter().enumerate() {
        message = message.replace(&format!("${number}"), part);
    }
    Some(text.fault(place, message))
}
