// Slips that beginners make. Each case is a reader's file: its heading, which is line 1, and its code. Indented code
// is the body of a kernel. `// here` marks the line at fault, and `// =>` gives the message, with `…` for any text.
// These declarations are given in another file.
struct Body { place: vec2f, mass: f32 }
struct Dials { gravity: f32 }
@group(1) @binding(0) var<storage, read_write> speeds: array<f32>;
@group(1) @binding(1) var<storage, read_write> counts: array<u32>;
@group(1) @binding(2) var<storage, read_write> bins: array<atomic<u32>>;
@group(1) @binding(3) var<storage, read_write> bodies: array<Body>;
@group(1) @binding(4) var<uniform> dials: Dials;
fn weigh(body: Body, scale: f32) -> f32 { return body.mass * scale; }

//// a function's `}` is missing
@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) { // here
    speeds[id.x] = 1.0;
// => this `{` is never closed. Put a `}` after the code on line 4.

//// an `if`'s `}` is missing
@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= arrayLength(&speeds) { // here
        return;
    speeds[id.x] = 1.0;
}
// => this `{` is never closed. Put a `}` after the code on line 5.

//// the last `}` but one is missing
@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
    for (var i = 0u; i < 4u; i++) { // here
        speeds[id.x] += 1.0;
}
// => this `{` is never closed. Put a `}` after the code on line 5.

//// a `}` is missing from code that is not indented
fn twice(x: f32) -> f32 { // here
return 2.0 * x;
@compute @workgroup_size(64)
fn main() {}
// => this `{` is never closed. Add a `}` here, or to a block inside it.

//// the `}` before an `else` is missing
    if id.x == 0u { // here
        speeds[0] = 1.0;
    else {
        speeds[id.x] = 2.0;
    }
// => this `{` is never closed. Put a `}` after the code on line 3.

//// a `}` too many
    if id.x == 0u {
        return;
    }
    } // here
    speeds[id.x] = 1.0;
// => there is one `}` too many. Remove this one, or add the `{` that it should close.

//// a `)` is missing
    speeds[id.x] = max(sqrt(speeds[id.x]), 1.0; // here
// => the `(` after `max` is never closed. Add its `)`.

//// a `]` is missing
    speeds[id.x = 1.0; // here
// => the `[` after `speeds` is never closed. Add its `]`.

//// a `)` too many
    speeds[id.x] = sqrt(2.0)); // here
// => this `)` closes nothing. Remove it, or add its `(`.

//// a `>` is missing
var<workgroup> tile: array<f32, 64; // here
// => the `<` after `array` is never closed. Add its `>`.

//// a comment is left open
    /* speeds[id.x] = 1.0; // here
// => this comment is never closed. End it with `*/`.

//// a `;` is missing
    let speed = speeds[id.x] // here

    speeds[id.x] = speed * 2.0;
// => a `;` is missing after `speeds[id.x]`. Add it.

//// a `;` is missing at the end of the file
const GRAVITY = 9.8 // here
// => a `;` is missing after `9.8`. Add it.

//// a declaration is half typed at the end of the file
const GRAVITY = // here
// => `const GRAVITY =` is not finished. Finish it, or remove it.

//// a value is missing
    speeds[id.x] = 1.0 + ; // here
// => a value is missing between `+` and `;`. Add it, or remove what does not belong.

//// a comma is missing
    speeds[id.x] = max(1.0 2.0); // here
// => a `,` or an operator is missing between `1.0` and `2.0`. Add it, or remove what does not belong.

//// a minus sign is pasted from a web page
    speeds[id.x] = −1.0; // here
// => the character U+2212 is not part of WGSL. Delete it, and type it again.

//// a keyword is misspelt
    retrun 1.0; // here
// => `retrun` is not a keyword. Write `return`.

//// Rust: `let mut`
    let mut total = 0.0; // here
// => WGSL has no `mut`. Write `var` for a value that changes, and `let` for one that does not.

//// Rust: `as`
    speeds[id.x] = id.x as f32; // here
// => WGSL has no `as`. Convert a value by calling the type: `f32(id.x)`.

//// Rust: `for` over a range
    for i in 0..4 { } // here
// => WGSL's `for` only counts. Write it as `for (var i = 0u; i < n; i++)`.

//// Rust: `if` as a value
    let side = if id.x > 0u { 1.0 } else { -1.0 }; // here
// => an `if` has no value in WGSL. Choose between two values with `select(if_false, if_true, condition)`.

//// Rust: the last expression is returned
fn twice(x: f32) -> f32 {
    x * 2.0 // here
}
// => WGSL returns a value only when told to. Write `return x * 2.0;`.

//// Rust: a method
    speeds[id.x] = speeds[id.x].abs(); // here
// => WGSL has no methods. Call `abs` as a function, with `speeds[id.x]` as its first argument.

//// Rust: `len()`
    if id.x >= speeds.len() { return; } // here
// => WGSL has no methods. Write `arrayLength(&speeds)` for an array, or `length(speeds)` for a vector.

//// Rust: a struct literal
    bodies[id.x] = Body { place: vec2f(), mass: 1.0 }; // here
// => make a struct by calling it with each member in order: `Body(…)`.

//// Rust: an array literal
    let weights = [1.0, 2.0, 1.0]; // here
// => make an array by calling `array`, as in `array(1.0, 2.0, 3.0)`.

//// Rust: a type as a suffix
    counts[id.x] = 1u32; // here
// => `1u32` is not a number in WGSL. Write one like `1000`, `1000u`, `1.5` or `0xff`.

//// Rust: `usize`
    let index: usize = id.x; // here
// => WGSL has no `usize`. Write `u32`.

//// Rust: a `let` shadows another
    let speed = speeds[id.x];
    let speed = speed * 2.0; // here
// => `speed` is also declared on line 2. Rename this one, or declare it once with `var` and assign to it.

//// Rust: a path
    speeds[id.x] = f32::MAX; // here
// => WGSL has no `::`. Call a function or a type by its name alone, and declare a `const` for a constant.

//// Rust: `match`
    match id.x { _ => {} } // here
// => WGSL has no `match`. Write `switch value { case 0: { … } default: { … } }`.

//// JavaScript: a `let` is changed
    let total = 0.0;
    total = total + speeds[id.x]; // here
// => `total` is declared with `let` on line 2, so it cannot change. Declare it with `var`.

//// JavaScript: a `let` counts a loop
    for (let i = 0; i < 4; i++) { } // here
// => `i` is declared with `let` on line 2, so it cannot change. Declare it with `var`.

//// JavaScript: `const` for a value of the run
    const speed = speeds[id.x]; // here
// => `speeds` is not known until the kernel runs, so a `const`, an attribute or an array's length cannot use it. Use `let` for such a value.

//// JavaScript: `let` with no value
    let speed; // here
// => `let speed` needs a value. Give it one with `=`, or declare it with `var`.

//// JavaScript: `let` outside a function
let gravity = 9.8; // here
// => `let` works only inside a function. Write `const` here.

//// JavaScript: `function`
function twice(x) { return 2 * x; } // here
// => a function starts with `fn`, as in `fn twice(x: f32) -> f32`.

//// JavaScript: a parameter with no type
fn twice(x) -> f32 { return 2.0 * x; } // here
// => `x` needs a type. Write it after a colon, as in `x: f32`.

//// TypeScript: a colon before the result
fn twice(x: f32): f32 { return 2.0 * x; } // here
// => a function's result follows an arrow. Write `-> f32`.

//// JavaScript: `===`
    if id.x === 0u { return; } // here
// => WGSL has no `===`. Write `==`.

//// JavaScript: `Math`
    speeds[id.x] = Math.sqrt(2.0); // here
// => WGSL has no `Math`. Call a built-in function by its name alone, as in `sqrt(x)`.

//// JavaScript: `length`
    if id.x >= speeds.length { return; } // here
// => `speeds` is an `array<f32>`, which has no `length`. Write `arrayLength(&speeds)`.

//// JavaScript: `**`
    speeds[id.x] = speeds[id.x] ** 2.0; // here
// => WGSL has no `**`. Write `pow(x, y)`, or multiply `x * x`.

//// JavaScript: `console.log`
    console.log("here"); // here
// => WGSL has no strings, and cannot print. Write a number to a buffer to see it.

//// JavaScript: `for` over an array
    for (const speed of speeds) { } // here
// => WGSL's `for` only counts. Write it as `for (var i = 0u; i < n; i++)`.

//// JavaScript: an undeclared variable
    total = 1.0; // here
// => nothing is called `total`. Declare it with `let total` or `var total`.

//// C: `?`
    let side = id.x > 0u ? 1.0 : -1.0; // here
// => WGSL has no `?`. Choose between two values with `select(if_false, if_true, condition)`.

//// C: the type comes first
    float speed = 1.0; // here
// => a type follows its name. Write `speed: f32`, after `var` or `let` if it is a variable.

//// C: the type comes first in a loop
    for (int i = 0; i < 4; i++) { } // here
// => a type follows its name. Write `i: i32`, after `var` or `let` if it is a variable.

//// C: the result comes first
float twice(float x) { return 2.0 * x; } // here
// => a function starts with `fn`, and its result comes last. Write `fn twice(…) -> f32`.

//// C: a cast
    speeds[id.x] = (float)id.x; // here
// => convert a value by calling the type, as in `f32(x)`.

//// C: an `if` with no braces
    if (id.x >= 64u) // here
        return;
// => a `{` is missing after `(id.x >= 64u)`. Put the body in braces, even if it is one statement.

//// C: a number as a condition
    let count = counts[id.x];
    if count { return; } // here
// => a condition must be a `bool`, and `count` is a `u32`. Compare it with something, as in `count != 0`.

//// C: a number under `&&`
    let count = counts[id.x];
    if count && id.x > 0u { return; } // here
// => `&&` needs a `bool` on each side, and `count` is a `u32`. Compare it with something, as in `count != 0`.

//// C: a number under `!`
    if !counts[id.x] { return; } // here
// => `counts[id.x]` is a `u32`, which cannot take a `!` in front. Compare it instead: `counts[id.x] == 0`.

//// C: `&` beside a comparison
    if id.x & 1u == 0u { return; } // here
// => WGSL does not choose between `==` and `&`. Put the one that should go first in brackets.

//// C: `*` beside `^`
    counts[id.x] = id.x * 31u ^ 7u; // here
// => WGSL does not choose between `*` and `^`. Put the one that should go first in brackets.

//// C: `+` beside `<<`
    counts[id.x] = 1u << id.x + 1u; // here
// => WGSL does not choose between `+` and `<<`. Put the one that should go first in brackets.

//// C: `&&` beside `||`
    if id.x > 0u && id.x < 9u || id.y == 0u { return; } // here
// => WGSL does not choose between `&&` and `||`. Put the one that should go first in brackets.

//// C: `=` in a condition
    if (id.x = 0u) { return; } // here
// => `=` assigns, and a condition must compare. Write `==`.

//// C: `++` in an expression
    var next = 0u;
    counts[next++] = 1u; // here
// => `++` has no value in WGSL, and follows its variable. Write `i++;` as a statement of its own.

//// C: `++` on a float
    speeds[id.x]++; // here
// => `++` works only on a `u32` or an `i32`, and `speeds[id.x]` is an `f32`. Write `speeds[id.x] += 1`.

//// C: `#define`
#define SIZE 64 // here
// => WGSL has no `#` lines. Declare a constant as in `const SIZE = 64;`, and start a comment with `//`.

//// C: semicolons in a struct
struct Spring {
    length: f32; // here
}
// => a struct's members are separated by commas. Write `,` for this `;`.

//// C: a parameter is changed
fn twice(x: f32) -> f32 {
    x *= 2.0; // here
    return x;
}
// => `x` is a parameter, so it cannot change. Copy it first, as in `var own = x;`.

//// C: recursion
fn factorial(n: u32) -> u32 {
    return n * factorial(n - 1u); // here
}
// => `factorial` uses itself, directly or through another declaration. WGSL has no recursion, so use a loop.

//// C: recursion through another function
@compute @workgroup_size(64)
fn main() { start(); }
fn start() { ping(); }
fn ping() { pong(); } // here
fn pong() { ping(); }
// => `pong` uses itself, directly or through another declaration. WGSL has no recursion, so use a loop.

//// C: a `switch` with no `default`
    switch id.x { case 0u: { } } // here
// => a `switch` must cover every value. Add `default: {}`.

//// GLSL: `void main`
void main() { } // here
// => a function starts with `fn`, and has no `void`. Write `fn main(…)`.

//// GLSL: `gl_GlobalInvocationID`
    let index = gl_GlobalInvocationID.x; // here
// => WGSL has no `gl_GlobalInvocationID`. Give `main` the parameter `@builtin(global_invocation_id) id: vec3u`.

//// GLSL: `ivec2`
    let cell = ivec2(1, 2); // here
// => WGSL has no `ivec2`. Write `vec2i`.

//// GLSL: `barrier`
    barrier(); // here
// => WGSL has no `barrier`. Write `workgroupBarrier`.

//// GLSL: `mod`
    speeds[id.x] = mod(speeds[id.x], 2.0); // here
// => WGSL has no `mod`. Write `a % b` for a remainder.

//// GLSL: several components are assigned
    var colour = vec4f();
    colour.xy = vec2f(1.0); // here
// => `colour.xy` is several components, and not every compiler can assign those together. Assign each one, or the whole vector.

//// GLSL: a number beside a vector in `clamp`
    bodies[id.x].place = clamp(bodies[id.x].place, 0.0, 1.0); // here
// => `clamp` cannot mix these types: `bodies[id.x].place` is a `vec2f`, but `0.0` is a floating-point number. Make a vector of it: `vec2f(0.0)`.

//// GLSL: a global with no address space
var seed: u32; // here
// => `seed` is outside a function, so it must say where it lives. Write `var<private>`, `var<workgroup>`, `var<uniform>` or `var<storage>`.

//// GLSL: a vector with no component type
    var place: vec2; // here
// => `vec2` needs to say what it holds. Write it as in `vec2<f32>`, `array<f32, 4>` or `ptr<function, f32>`.

//// an integer times a float
    let scale = 0.5;
    speeds[id.x] = id.x * scale; // here
// => `*` cannot mix these types: `scale` is an `f32`, but `id.x` is a `u32`. Convert it: `f32(id.x)`.

//// an integer times a fraction
    speeds[id.x] = id.x * 0.5; // here
// => `*` cannot mix these types: `0.5` is a floating-point number, but `id.x` is a `u32`. Convert it: `f32(id.x)`.

//// an integer times a fraction, and then used
    let place = id.x * 0.5; // here
    speeds[id.x] = sqrt(place);
// => `*` cannot mix these types: `0.5` is a floating-point number, but `id.x` is a `u32`. Convert it: `f32(id.x)`.

//// an integer times a fraction, in a call
    speeds[id.x] = sqrt(id.x * 0.5); // here
// => `*` cannot mix these types: `0.5` is a floating-point number, but `id.x` is a `u32`. Convert it: `f32(id.x)`.

//// a signed counter meets an unsigned count
    for (var i = 0; i < arrayLength(&speeds); i++) { } // here
// => `<` cannot mix these types: `arrayLength(&speeds)` is a `u32`, but `i` is an `i32`. `i` takes its type from the `0` on line 2, so write `0u` there.

//// an integer times a constant fraction
const SCALE = 0.5;
fn place_of(index: u32) -> u32 {
    let twice = index * 2u;
    return twice * SCALE; // here
}
// => `*` cannot mix these types: `SCALE` is a floating-point number, but `twice` is a `u32`. Convert it: `f32(twice)`.

//// constants of two types
const SIDE = 8u;
const HALF = SIDE * 0.5; // here
// => `*` cannot mix these types: `0.5` is a floating-point number, but `SIDE` is a `u32`. Convert it: `f32(SIDE)`.

//// a float is stored in an integer
    let half = f32(id.x) / 2.0;
    counts[id.x] = half; // here
// => `counts[id.x]` is a `u32`, but `half` is an `f32`. Convert it: `u32(half)`.

//// a vector is stored in a number
    let place = bodies[id.x].place;
    speeds[id.x] = place; // here
// => `speeds[id.x]` is an `f32`, but `place` is a `vec2f`. Take one component, such as `place.x`.

//// a number is stored in a vector
    bodies[id.x].place = 0.0; // here
// => `bodies[id.x].place` is a `vec2f`, but `0.0` is a floating-point number. Make a vector of it: `vec2f(0.0)`.

//// a whole-number variable is given a float
    var total = 0;
    total += speeds[id.x]; // here
// => `total` is an `i32`, but `speeds[id.x]` is an `f32`. `total` takes its type from the `0` on line 2, so write `0.0` there.

//// a declared type disagrees
    let speed: f32 = id.x; // here
// => `speed` is declared as an `f32`, but `id.x` is a `u32`. Convert it: `f32(id.x)`.

//// vectors of two sizes
    bodies[id.x].place += vec3f(1.0); // here
// => `bodies[id.x].place` is a `vec2f`, but `vec3f(1.0)` is a `vec3f`. Take some of its components, such as `vec3f(1.0).xy`.

//// vectors are compared in a condition
    if bodies[id.x].place > vec2f(1.0) { return; } // here
// => a condition must be a `bool`, and `bodies[id.x].place > vec2f(1.0)` is a `vec2<bool>`. Write `all(bodies[id.x].place > vec2f(1.0))` or `any(bodies[id.x].place > vec2f(1.0))`.

//// two comparisons are chained
    if 0u < id.x <= 9u { return; } // here
// => comparisons cannot be chained. Join two of them with `&&`.

//// `^` for a power
    speeds[id.x] = speeds[id.x] ^ 2.0; // here
// => `^` works on whole numbers, and `speeds[id.x]` is an `f32`. It is exclusive or: write `pow(x, y)` for a power.

//// a `u32` is negated
    let back = -id.x; // here
// => `id.x` is a `u32`, which cannot take a `-` in front. Convert it: `i32(id.x)`.

//// a signed shift
    var bits = 3;
    counts[id.x] = id.x << bits; // here
// => `<<` shifts by a `u32`, and `bits` is an `i32`. `bits` takes its type from the `3` on line 2, so write `3u` there.

//// a float as an index
    let at = floor(speeds[id.x]);
    counts[at] = 1u; // here
// => an index must be a `u32` or an `i32`, and `at` is an `f32`. Convert it: `u32(at)`.

//// the whole id in a guard
    if id >= arrayLength(&speeds) { return; } // here
// => `>=` cannot mix these types: … but `id` is a `vec3u`. Take one component, such as `id.x`.

//// no `;` after `return`
    if id.x >= arrayLength(&speeds) {
        return // here
    }
// => a `;` is missing after `return`. Add it.

//// the whole id as an index
    speeds[id] = 1.0; // here
// => an index must be a `u32` or an `i32`, and `id` is a `vec3u`. Take one component, such as `id.x`.

//// a number is indexed
    let speed = speeds[id.x];
    speeds[id.x] = speed[0]; // here
// => `speed` is an `f32`, which has no elements. Remove the index.

//// the index is left out
    let speed = speeds * 2.0; // here
// => `*` works on numbers and vectors, and `speeds` is an `array<f32>`. Take one element, as in `speeds[i]`.

//// a struct is multiplied
    let heavy = bodies[id.x] * 2.0; // here
// => `*` works on numbers and vectors, and `bodies[id.x]` is a `Body`. Take one of its members.

//// a member is misspelt
    bodies[id.x].plaec = vec2f(); // here
// => `bodies[id.x]` is a `Body` (declared on line …), which has no `plaec`. The nearest member is `place`: make the two agree.

//// a component that is not there
    speeds[id.x] = bodies[id.x].place.z; // here
// => `bodies[id.x].place` is a `vec2f`, which has no `z`. Choose from `x` and `y`.

//// a member of a whole array
    speeds[id.x] = bodies.mass; // here
// => `bodies` is an `array<Body>`, which has no `mass`. Take one element, as in `bodies[i]`.

//// a name is misspelt
    let speed = speeds[id.x];
    counts[id.x] = u32(sped); // here
// => nothing is called `sped`. The nearest name is `speed`, on line 2: make the two agree.

//// a name outlives its block
    if id.x > 0u { let side = 1.0; }
    speeds[id.x] = side; // here
// => `side` lasts only as long as the block or loop that declares it, on line 2. Declare it before that.

//// a reserved word as a name
    let target = vec2f(); // here
// => WGSL reserves the word `target`. Choose another name.

//// a name that is given already
fn weigh() {} // here
// => `weigh` is also declared on line …. Rename or remove one of them.

//// a negative `u32`
    counts[id.x] = -1; // here
// => `u32` cannot hold -1. Use a type that can, or another number.

//// an integer is given to `sqrt`
    let index = id.x;
    speeds[index] = sqrt(index); // here
// => `sqrt` needs an `f32` here, and `index` is a `u32`. Convert it: `f32(index)`.

//// `min` of two types
    let limit = 9;
    counts[id.x] = min(id.x, limit); // here
// => `min` cannot mix these types: `id.x` is a `u32`, but `limit` is an `i32`. `limit` takes its type from the `9` on line 2, so write `9u` there.

//// an argument of the wrong type
    var scale = 2u;
    speeds[id.x] = weigh(bodies[id.x], scale); // here
// => `weigh`, declared on line …, needs an `f32` here, and `scale` is a `u32`. Convert it: `f32(scale)`.

//// an argument is missing
    speeds[id.x] = weigh(bodies[id.x]); // here
// => `weigh`, declared on line …, takes 2 arguments, and is given 1. Give it `body` and `scale`.

//// a pointer into a buffer is left out
fn bump(counter: ptr<storage, atomic<u32>, read_write>) { atomicAdd(counter, 1u); }
@compute @workgroup_size(64)
fn main() { bump(); } // here
// => `bump`, declared on line 2, takes 1 argument, and is given 0. Give it `counter`.

//// an argument is missing from a built-in
    speeds[id.x] = clamp(speeds[id.x], 1.0); // here
// => `clamp` takes 3 arguments, and is given 2. Add what is missing.

//// integers are given to `vec2f`
    let column = id.x;
    bodies[id.x].place = vec2f(column, 0.0); // here
// => `vec2f` needs an `f32` here, and `column` is a `u32`. Convert it: `f32(column)`.

//// a component is missing
    let colour = vec4f(bodies[id.x].place, 1.0); // here
// => `vec4f` needs 4 components, and is given 3. Give it exactly 4.

//// a member too many
    bodies[id.x] = Body(vec2f(), 1.0, 2.0); // here
// => `Body`, declared on line …, takes 2 arguments, and is given 3. Give it `place` and `mass`.

//// a member of the wrong type
    var mass = 1u;
    bodies[id.x] = Body(vec2f(), mass); // here
// => `Body`, declared on line …, needs an `f32` here, and `mass` is a `u32`. Convert it: `f32(mass)`.

//// the condition comes first in `select`
    speeds[id.x] = select(id.x > 0u, 1.0, 2.0); // here
// => `select` needs a `bool` last, and `2.0` is a floating-point number. Write `select(if_false, if_true, condition)`.

//// a result is not used
    normalize(bodies[id.x].place); // here
// => `normalize` changes nothing, and its result is not used. Assign the result to something.

//// `arrayLength` with no `&`
    if id.x >= arrayLength(speeds) { return; } // here
// => `arrayLength` needs the address of the array. Write `arrayLength(&speeds)`.

//// a result of the wrong type
fn mass_of(index: u32) -> f32 {
    let count = counts[index];
    return count; // here
}
// => `mass_of` returns an `f32`, and `count` is a `u32`. Convert it: `f32(count)`.

//// a path with no `return`
fn side(x: f32) -> f32 { // here
    if x > 0.0 { return 1.0; }
}
// => `side` must return an `f32` on every path, but can reach its end, on line 4. Put a `return` there.

//// a result with no arrow
fn one() {
    return 1.0; // here
}
// => `one` has no result, so it cannot return a value. Add a type after `->`, or write `return;`.

//// a value where a pointer is needed
fn clear(x: ptr<function, f32>) { *x = 0.0; }
fn use_it() {
    var speed = 1.0;
    clear(speed); // here
}
// => `clear`, declared on line 2, needs a `ptr<function, f32>` here, and `speed` is an `f32`. Give its address: `&speed`.

//// a pointer is assigned to
fn clear(x: ptr<function, f32>) {
    x = 0.0; // here
}
// => `x` is a pointer. Write `(*x)` to change what it points to.

//// an `f32` is given to `atomicAdd`
    var weight = speeds[id.x];
    atomicAdd(&bins[0], weight); // here
// => `atomicAdd` needs a `u32` for `bins[0]`, and `weight` is an `f32`. Atomics hold whole numbers, so scale it up and convert it, as in `u32(weight * 256.0)`.

//// an `i32` is given to `atomicAdd`
    let one = 1;
    atomicAdd(&bins[0], one); // here
// => `atomicAdd` needs a `u32` for `bins[0]`, and `one` is an `i32`. `one` takes its type from the `1` on line 2, so write `1u` there.

//// `atomicAdd` with no `&`
    atomicAdd(bins[0], 1u); // here
// => `atomicAdd` needs an address. Write `&bins[0]`.

//// `atomicAdd` on a plain number
    atomicAdd(&counts[0], 1u); // here
// => `atomicAdd` works only on an atomic, and `counts[0]` is a `u32`. Declare it as an `atomic<u32>` or an `atomic<i32>`.

//// `+=` on an atomic
    bins[0] += 1u; // here
// => `bins[0]` is atomic, so only the atomic functions can change it. Use `atomicAdd(&bins[0], …)` or `atomicSub`.

//// `=` on an atomic
    bins[0] = 0u; // here
// => `bins[0]` is atomic, so `=` cannot write it. Use `atomicStore(&bins[0], …)`.

//// an atomic is read directly
    counts[id.x] = bins[0]; // here
// => `bins[0]` uses an atomic directly. Read one with `atomicLoad(&…)`, and write it with `atomicStore`.

//// an atomic float
const SIZE = 4;
var<workgroup> total: atomic<f32>; // here
// => an atomic holds a `u32` or an `i32`. Use one of those, and scale a float to a whole number.

//// a uniform is written
    dials.gravity = 0.0; // here
// => `dials` is declared on line … as a uniform, so it cannot be written. Write to a `read_write` buffer, or copy it to a `var`.

//// workgroup memory is declared in a function
    var<workgroup> tile: array<f32, 64>; // here
// => a `var<workgroup>` cannot be declared inside a function. Move it outside.

//// workgroup memory with no length
var<workgroup> tile: array<f32>; // here
// => `tile` is an `array<f32>`, and only a storage buffer can hold an array with no length. Give it one, as in `array<f32, 64>`.

//// a buffer with no binding
var<storage, read_write> extra: array<f32>; // here
// => `extra` is a buffer, so it must say where it is bound. Put `@group(0) @binding(0)` before it, with the right numbers.

//// a `bool` in a buffer
@group(1) @binding(9) var<uniform> paused: bool; // here
// => `paused` is a `bool`, and a buffer cannot hold a `bool` or a pointer. Use a `u32`.

//// no workgroup size
@compute // here
fn main() {}
// => a `@compute` function needs a size. Add one, such as `@workgroup_size(64)`.

//// no `@compute`
@workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {} // here
// => `main` is not marked as a kernel, so it cannot have a `@builtin`. Put `@compute @workgroup_size(64)` before it, or remove the attribute.

//// the id is declared as a number
@compute @workgroup_size(64)
fn main(
    @builtin(global_invocation_id) id: u32, // here
) {}
// => `global_invocation_id` is a `vec3u`. Declare it with that type.

//// a kernel has a plain parameter
@compute @workgroup_size(64)
fn main(index: u32) {} // here
// => nothing can pass `index` to an entry point. Give it a `@builtin`, such as `@builtin(global_invocation_id)`, or read it from a buffer.

//// a kernel returns a value
@compute @workgroup_size(64)
fn main() -> f32 { return 1.0; } // here
// => `main` is a kernel, which returns nothing. Remove its `->`, and write the result to a buffer.

//// `break` for `return`
    if id.x >= 64u { break; } // here
// => this `break` is not in the body of a loop. Write `return` to leave the function.
