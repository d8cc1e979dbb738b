// What nearly every kernel needs: a particle, its index, random numbers and angles.
// flags: read-only

struct Particle {
    position: vec2f,
    velocity: vec2f,
}

override WORKGROUP_SIZE: u32 = 64;

// ANCHOR: ids
struct Ids {
    @builtin(global_invocation_id) global: vec3u,
    @builtin(num_workgroups) groups: vec3u,
}

// Numbers the invocations row by row. A dispatch that is not folded has only row 0.
fn invocation(ids: Ids) -> u32 {
    return ids.global.x + ids.global.y * ids.groups.x * WORKGROUP_SIZE;
}
// ANCHOR_END: ids

// ANCHOR: hash
// Scrambles 32 bits so that neighbouring inputs give unrelated outputs.
// The shifts and multipliers are those of MurmurHash3's final mix.
fn hash(input: u32) -> u32 {
    var bits = input;
    bits = (bits ^ (bits >> 16u)) * 0x85ebca6bu;
    bits = (bits ^ (bits >> 13u)) * 0xc2b2ae35u;
    return bits ^ (bits >> 16u);
}

// At least 0 and below 1. An f32 holds 24 bits exactly; all 32 could round up to 1.
fn fraction(bits: u32) -> f32 {
    return f32(bits >> 8u) / 16777216.0;
}

// Each stream is a separate sequence of random numbers, one for each index.
fn random(index: u32, stream: u32) -> f32 {
    return fraction(hash(hash(index) + hash(stream + 1u)));
}
// ANCHOR_END: hash

const TAU = 6.283185307179586;

// The golden angle as a share of a turn, in 32 bits. Multiplying by an index wraps
// at whole turns exactly, where an f32 product would lose the fraction.
const GOLDEN_TURN = 0x61c88647u;

// The same direction within -pi..pi, the only range where WGSL promises an accurate sin and cos.
fn principal(angle: f32) -> f32 {
    return angle - TAU * round(angle / TAU);
}

fn heading(turns: f32) -> vec2f {
    let angle = principal(turns * TAU);
    return vec2f(cos(angle), sin(angle));
}
