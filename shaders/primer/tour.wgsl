// The listings of the WGSL primer. Every value that a comment claims is checked below its listing.
// Dispatch one workgroup, with 64 words: for the number of checks, then a 1 for each that held.

// ANCHOR: spaces
@group(0) @binding(0) var<storage, read_write> checks: array<u32>;
var<private> made: u32; // One for each invocation, starting at 0.

fn check(holds: bool) {
    made++;
    if made < arrayLength(&checks) {
        checks[made] = u32(holds);
    }
}
// ANCHOR_END: spaces

// Division, and the functions built on it, need not be exact.
fn near(value: f32, wanted: f32) -> bool {
    return abs(value - wanted) < 1e-5;
}

fn scalars() {
    // ANCHOR: scalars
    let lanes = 64u;                  // u32
    let signed = -7;                  // i32, for want of a suffix
    let share = 0.25;                 // f32, likewise
    let twice = lanes * 2;            // 128u: the bare 2 becomes a u32
    let part = f32(lanes) * share;    // 16.0; lanes * share does not compile
    let whole = i32(-3.9);            // -3: towards zero
    let bits = bitcast<u32>(1.0f);    // 0x3f800000u: the same bits, another type
    let slip: f32 = 1 / 2;            // 0.0: two integers are divided first
    // ANCHOR_END: scalars
    check(bitcast<u32>(signed) == 0xfffffff9u);
    check(twice == 128u);
    check(part == 16.0);
    check(whole == -3);
    check(bits == 0x3f800000u);
    check(slip == 0.0);
}

// ANCHOR: declarations
const SIDE = 8;
const_assert SIDE * SIDE <= 256;      // Checked by the compiler.
override SUBSTEPS: u32 = 4;           // The pipeline may supply another value.

fn work() -> u32 {
    let cells = u32(SIDE * SIDE);     // Cannot be assigned to again.
    var total: u32;                   // Starts at 0.
    total += cells * SUBSTEPS;
    return total;                     // 256u
}
// ANCHOR_END: declarations

fn vectors() {
    // ANCHOR: vectors
    var v = vec2f(3, 4);
    let ones = vec3f(1);              // (1, 1, 1)
    let joined = vec4f(v, 0, 1);      // (3, 4, 0, 1)
    let scaled = v * 2 + 1;           // (7, 9)
    let squares = v * v;              // (9, 16): not a dot product
    let squared = dot(v, v);          // 25
    let size = length(v);             // 5

    let swapped = v.yx;               // (4, 3)
    let repeated = joined.rrg;        // (3, 3, 4)
    let large = v > vec2f(3.5);       // (false, true)
    let either = any(large);          // true
    let capped = select(v, vec2f(3.5), large); // (3, 3.5)

    let quarter_turn = mat2x2f(vec2f(0, 1), vec2f(-1, 0)); // Two columns.
    let sideways = quarter_turn * v;  // (-4, 3)
    // ANCHOR_END: vectors
    check(all(ones == vec3f(1, 1, 1)));
    check(all(joined == vec4f(3, 4, 0, 1)));
    check(all(scaled == vec2f(7, 9)));
    check(all(squares == vec2f(9, 16)));
    check(squared == 25);
    check(near(size, 5));
    check(all(swapped == vec2f(4, 3)));
    check(all(repeated == vec3f(3, 3, 4)));
    check(!large.x && large.y);
    check(either);
    check(all(capped == vec2f(3, 3.5)));
    check(all(sideways == vec2f(-4, 3)));
}

// ANCHOR: structs
struct Ball {
    position: vec2f,
    bounces: u32,
}

fn copies() -> vec2u {
    var balls: array<Ball, 3>;        // All zeros.
    balls[0] = Ball(vec2f(1, 2), 5);  // Members in order, without names.

    var ball = balls[0];              // A copy.
    ball.bounces++;
    let before = balls[0].bounces;
    balls[0] = ball;                  // Only now does the array change.
    return vec2u(before, balls[0].bounces); // (5, 6)
}
// ANCHOR_END: structs

fn control_flow() {
    // ANCHOR: control
    var sum = 0;
    for (var i = 0; i < 6; i++) {
        if i % 2 == 0 {
            continue;
        }
        sum += i;                     // Ends at 1 + 3 + 5 = 9.
    }

    var reach = 1;
    while reach < sum {
        reach *= 2;                   // Ends at 16.
    }

    var halvings = 0;
    loop {
        halvings++;                   // Ends at 4.
        if (reach >> u32(halvings)) == 1 {
            break;
        }
    }

    var corners: u32;
    switch halvings {
        case 0, 1: { corners = 1; }
        case 4: { corners = 6; }      // Taken, and does not fall through.
        default: { corners = 3; }
    }

    let side = select(-1, 1, sum > 0); // 1: the value for false comes first.
    // ANCHOR_END: control
    check(sum == 9);
    check(reach == 16);
    check(halvings == 4);
    check(corners == 6);
    check(side == 1);
}

// ANCHOR: pointers
fn bounce(ball: ptr<function, Ball>) {
    (*ball).position.y = abs((*ball).position.y);
    (*ball).bounces++;
}

fn dropped() -> Ball {
    var ball = Ball(vec2f(1, -2), 0);
    bounce(&ball);
    return ball;                      // At (1, 2), with 1 bounce.
}
// ANCHOR_END: pointers

fn integers(zero: u32) {
    // ANCHOR: integers
    // `zero` is a u32 that holds 0, though the compiler cannot know that.
    let seven = i32(zero) + 7;
    let below = zero - 1;             // 4294967295u
    let above = below + 2;            // 1u
    let halved = -seven / 2;          // -3
    let left = -seven % 3;            // -1: the sign of the left side
    let quotient = 7 / zero;          // 7u
    let remainder = 7 % zero;         // 0u
    // ANCHOR_END: integers
    check(below == 4294967295u);
    check(above == 1u);
    check(halved == -3);
    check(left == -1);
    check(quotient == 7u);
    check(remainder == 0u);
}

fn floats(zero: f32) {
    // ANCHOR: floats
    // Here `zero` is an f32.
    let x = zero - 0.25;
    let signed = x % 1.0;             // -0.25
    let wrapped = x - floor(x);       // 0.75, as fract(x) gives
    let clamped = u32(x * 8);         // 0u: -2 is out of range
    let even = round(zero + 2.5);     // 2.0: a half goes to the even side
    let odd = f32(u32(zero) + 16777217); // 16777216.0 or 16777218.0
    // ANCHOR_END: floats
    check(near(signed, -0.25));
    check(wrapped == 0.75 && fract(x) == 0.75);
    check(clamped == 0u);
    check(even == 2.0);
    check(odd == 16777216.0 || odd == 16777218.0);
}

// ANCHOR: entry
@compute @workgroup_size(1)
fn main(@builtin(global_invocation_id) id: vec3u) {
    tour(id.x);                       // One invocation, so id.x is 0.
    checks[0] = made;
}
// ANCHOR_END: entry

fn tour(zero: u32) {
    check(made == 0 && zero == 0);
    scalars();
    check(work() == 256u);
    vectors();
    check(all(copies() == vec2u(5, 6)));
    var unset: array<Ball, 3>;
    check(unset[zero + 2].bounces == 0 && all(unset[zero + 2].position == vec2f(0)));
    control_flow();
    let ball = dropped();
    check(all(ball.position == vec2f(1, 2)) && ball.bounces == 1);
    integers(zero);
    floats(f32(zero));
}
