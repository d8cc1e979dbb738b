// How a particle becomes light. A system's `draw.wgsl` replaces `mark`, and perhaps more.
// flags: read-only
// uses: lib/common.wgsl

// What every drawing pass needs to know about the picture.
struct DrawParams {
    pixels: vec2u,
    // Pixels in one unit of the particles' world.
    scale: f32,
    // A typical particle's radius, in pixels.
    radius: f32,
    // The light that one particle gives, chosen so that dense and sparse fields are both readable.
    exposure: f32,
    cool: vec3f,
    middle: vec3f,
    warm: vec3f,
}

@group(0) @binding(10) var<uniform> draw: DrawParams;

// How one particle appears. Ink is three amounts that add up; `tint` turns the sum into a colour.
struct Mark {
    centre: vec2f,
    radius: f32,
    ink: vec3f,
}

// For a world whose origin is the middle of the picture, with y upwards.
fn centred(position: vec2f) -> vec2f {
    return vec2f(draw.pixels) / 2.0 + position * vec2f(1.0, -1.0) * draw.scale;
}

fn clip_position(pixel: vec2f) -> vec4f {
    return vec4f((pixel / vec2f(draw.pixels) * 2.0 - 1.0) * vec2f(1.0, -1.0), 0.0, 1.0);
}

// The plainest look.
fn mark(index: u32, particle: Particle) -> Mark {
    return Mark(centred(particle.position), draw.radius, vec3f(1.0, 0.0, 0.0));
}

// A colour from a wheel that repeats each turn, for telling groups apart.
fn hue(turns: f32) -> vec3f {
    let waves = vec3f(heading(turns + 0.42).x, heading(turns + 0.12).x, heading(turns - 0.08).x);
    let lifted = 0.56 + 0.44 * waves;
    return lifted * lifted;
}

// The share of the picture that this frame replaces: all of it, unless a demo has trails.
fn trail_alpha() -> f32 {
    return 1.0;
}

// ANCHOR: deposit
// A frame adds as large a share as the fade took away, so the total is the same at any rate.
fn deposit(ink: vec3f) -> vec3f {
    return ink * draw.exposure * trail_alpha();
}
// ANCHOR_END: deposit

// Atomics hold only integers, so ink is counted in sixteenths.
// One pixel can take 268 million particles before its counter wraps.
const SPLAT_UNITS = 16.0;

// ANCHOR: splat
// Draws a particle from a compute shader, by adding to the pixel that it is over.
fn splat(index: u32, spot: Mark) {
    // Written so that a NaN fails the test too.
    if !(all(spot.centre >= vec2f(0.0)) && all(spot.centre < vec2f(draw.pixels))) {
        return;
    }
    let pixel = vec2u(spot.centre);
    // One add costs half as much as two, so all the ink goes to one counter.
    // Over many particles the shares come out right.
    let amount = spot.ink.x + spot.ink.y;
    let warm = u32(fraction(index * GOLDEN_TURN) * amount < spot.ink.y);
    let counter = 2u * (pixel.y * draw.pixels.x + pixel.x) + warm;
    add_ink(counter, u32(amount * SPLAT_UNITS + 0.5));
}
// ANCHOR_END: splat

// ANCHOR: add
// Two counters a pixel: cool ink, then warm ink.
@group(0) @binding(13) var<storage, read_write> splats: array<atomic<u32>>;

fn add_ink(counter: u32, amount: u32) {
    atomicAdd(&splats[counter], amount);
}
// ANCHOR_END: add

// For a version that holds ink back. Every lane of a workgroup must call it.
fn finish_ink(lane: u32) {}
