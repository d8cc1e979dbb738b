// Appended to an exercise's setup.wgsl, which may call `whole` and `real`.

// The size, and which of its inputs this is.
@group(1) @binding(0) var<uniform> lab_case: vec2u;
var<private> lab_random: u32;

// A whole number from `low` to `high`, both included.
fn whole(low: u32, high: u32) -> u32 {
    lab_random = lab_random * 1664525u + 1013904223u;
    let mixed = (lab_random ^ (lab_random >> 15u)) * 0x85ebca6bu;
    return low + (mixed ^ (mixed >> 16u)) % (high - low + 1u);
}

// One of `low`, `low + gap`, ... `high`. A gap such as 0.25 keeps counterexamples easy to read.
fn real(low: f32, high: f32, gap: f32) -> f32 {
    return low + gap * f32(whole(0u, u32((high - low) / gap)));
}

@compute @workgroup_size(1)
fn lab_setup() {
    lab_random = lab_case.x * 7919u + lab_case.y * 104729u;
    setup(lab_case.x);
}
