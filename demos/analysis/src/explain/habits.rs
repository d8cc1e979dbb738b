//! Ways of writing that belong to Rust, JavaScript, C or GLSL.

use super::sentences::NO_TEXT;
use super::text::Text;
use super::{Fault, names};

/// How many tokens before the parser's stop a habit may start.
const LOOK_BACK: usize = 40;
const COUNTING: &str = "WGSL's `for` only counts. Write it as `for (var i = 0u; i < n; i++)`.";
const SELECT: &str = "Choose between two values with `select(if_false, if_true, condition)`.";
const BINDING: &str = "declare a buffer or a uniform as `@group(0) @binding(0) var<uniform> name: \
                       Type;`, or with `var<storage>`.";

/// Each is a run of tokens that is not WGSL, and what to say of it. In a pattern `|` gives a
/// choice, and capitals stand for any name, type, number or end of a value. In a sentence `$1` is
/// the second token, with a type's name in WGSL's spelling, `$value` is the whole value that ends
/// with the first, and `$select` is [`SELECT`].
const HABITS: &[(&str, &str)] = &[
    // Rust
    (
        "let|var mut",
        "WGSL has no `mut`. Write `var` for a value that changes, and `let` for one that does not.",
    ),
    (
        "& mut",
        "WGSL has no `mut`. A plain `&` gives a pointer that can write.",
    ),
    (
        "VALUE as TYPE",
        "WGSL has no `as`. Convert a value by calling the type: `$2($value)`.",
    ),
    ("for NAME in|of", COUNTING),
    (
        "for NAME|var|let",
        "the three parts of a `for` go in brackets: `for (var i = 0u; i < n; i++)`.",
    ),
    ("=|return if", "an `if` has no value in WGSL. $select"),
    (
        "match NAME|(",
        "WGSL has no `match`. Write `switch value { case 0: { … } default: { … } }`.",
    ),
    (
        "=|return TYPE {",
        "make a struct by calling it with each member in order: `$1(…)`.",
    ),
    (
        "=|(|,|return [",
        "make an array by calling `array`, as in `array(1.0, 2.0, 3.0)`.",
    ),
    (": [", "an array's type is written as in `array<f32, 4>`."),
    (
        ": &",
        "a pointer's type is written as in `ptr<function, f32>`.",
    ),
    (
        "::",
        "WGSL has no `::`. Call a function or a type by its name alone, and declare a `const` for \
         a constant.",
    ),
    (
        "pub|export|static|inline fn|const|struct|var",
        "WGSL has no `$0`. Remove it.",
    ),
    ("println|print|dbg|assert !", NO_TEXT),
    // JavaScript
    ("for ( NAME in|of", COUNTING),
    ("for ( let|var|const NAME in|of", COUNTING),
    (
        "function|def|func NAME (",
        "a function starts with `fn`, as in `fn $1(x: f32) -> f32`.",
    ),
    ("===", "WGSL has no `===`. Write `==`."),
    ("!==", "WGSL has no `!==`. Write `!=`."),
    (
        "=>",
        "WGSL has no `=>`. Compare with `>=`, and declare a function with `fn`.",
    ),
    ("console . NAME", NO_TEXT),
    (
        "Math . NAME (",
        "WGSL has no `Math`. Call a built-in function by its name alone, as in `sqrt(x)`.",
    ),
    (
        "new TYPE",
        "WGSL has no `new`. Call the type by its name alone: `$1(…)`.",
    ),
    (
        "VALUE . len|length|size (",
        "WGSL has no methods. Write `arrayLength(&$value)` for an array, or `length($value)` for \
         a vector.",
    ),
    (
        "VALUE . NAME (",
        "WGSL has no methods. Call `$2` as a function, with `$value` as its first argument.",
    ),
    (
        ") : TYPE",
        "a function's result follows an arrow. Write `-> $2`.",
    ),
    (
        ") TYPE {",
        "a function's result follows an arrow. Write `-> $1`.",
    ),
    (
        "elif|elseif|elsif NAME|(",
        "WGSL has no `$0`. Write `else if`.",
    ),
    (
        "VALUE and|or",
        "WGSL has no `$1`. Write `&&` for and, and `||` for or.",
    ),
    ("not NAME", "WGSL has no `not`. Write `!`."),
    // C and GLSL
    ("?", "WGSL has no `?`. $select"),
    (
        "#",
        "WGSL has no `#` lines. Declare a constant as in `const SIZE = 64;`, and start a comment \
         with `//`.",
    ),
    (
        "layout ( local_size_x",
        "a kernel's size goes before its function. Write `@compute @workgroup_size(64)` there.",
    ),
    ("layout (", BINDING),
    ("uniform|buffer TYPE", BINDING),
    (
        "shared|groupshared TYPE",
        "declare workgroup memory as in `var<workgroup> tile: array<f32, 64>;`.",
    ),
    (
        "void NAME (",
        "a function starts with `fn`, and has no `void`. Write `fn $1(…)`.",
    ),
    (
        "-> void",
        "WGSL has no `void`. Leave out the arrow when a function returns nothing.",
    ),
    (
        "TYPE NAME (",
        "a function starts with `fn`, and its result comes last. Write `fn $1(…) -> $0`.",
    ),
    (
        "TYPE NAME [",
        "an array's length is part of its type. Write `var $1: array<$0, 4>`, with its length for \
         the 4.",
    ),
    (
        "const TYPE NAME",
        "a type follows its name. Write `const $2: $1`.",
    ),
    ("TYPE NAME ,|)", "a type follows its name. Write `$1: $0`."),
    (
        "TYPE NAME =|;",
        "a type follows its name. Write `$1: $0`, after `var` or `let` if it is a variable.",
    ),
    (
        ": TYPE [",
        "an array's type is written as in `array<$1, 4>`.",
    ),
    (
        "var|let NAME [",
        "an array's length is part of its type, as in `var $1: array<f32, 4>`.",
    ),
    (
        "= {",
        "WGSL has no values in braces. Call the type, as in `vec2f(1.0, 2.0)` or `array(1, 2, 3)`.",
    ),
    (
        "( TYPE ) NAME|NUMBER",
        "convert a value by calling the type, as in `$1(x)`.",
    ),
    (
        "NAME|] -> NAME =|;|+=|-=|*=|+|-|*|/|.|)|,",
        "WGSL has no `->` for members. Write a dot: `$value.$2`.",
    ),
    (
        "do {",
        "WGSL has no `do`. Write `loop { … if done { break; } }`.",
    ),
    ("printf (", NO_TEXT),
];

/// A habit in the statement where the parser stopped.
pub fn find(text: &Text, stop: usize) -> Option<Fault> {
    let fits = |at: usize, choice: &str| match choice {
        "NAME" => text.is_name(at),
        "NUMBER" => text.is_number(at),
        "VALUE" => text.ends_value(at),
        "TYPE" => names::is_type(text, at),
        word => text.word(at) == word,
    };
    let is_at = |start: usize, pattern: &str| {
        (start..)
            .zip(pattern.split(' '))
            .all(|(at, choices)| choices.split('|').any(|one| fits(at, one)))
    };
    let earliest = text
        .statement(stop)
        .start
        .max(stop.saturating_sub(LOOK_BACK));
    let (start, (pattern, sentence)) = (earliest..=stop).find_map(|start| {
        let habit = HABITS.iter().find(|(pattern, _)| is_at(start, pattern))?;
        Some((start, habit))
    })?;

    let place = start..start + pattern.split(' ').count();
    let mut message = sentence.replace("$select", SELECT);
    for (number, choices) in pattern.split(' ').enumerate() {
        let word = text.word(start + number);
        let renamed = if choices == "TYPE" {
            names::in_wgsl(word)
        } else {
            None
        };
        message = message.replace(&format!("${number}"), renamed.as_deref().unwrap_or(word));
    }
    let value = text.quote(text.left_operand(start + 1));
    Some(text.fault(place, message.replace("$value", &value)))
}
