// uses: common/hash.wgsl

// What seldom changes. It is written only when it does.
struct Look {
    seed: u32,
    // Initialising seeds the particles from this index on, and keeps the others.
    first_new: u32,
    // The range of the particles' phases, in radians.
    spread: f32,
    // How far the world reaches past each side of the canvas.
    padding: f32,
    cohorts: u32,
    // The length of a contiguous cohort; 1 when cohorts interleave.
    cohort_run: u32,
}

@group(0) @binding(2) var<uniform> look: Look;

// ANCHOR: traits
struct Traits {
    phase: f32,
    size: f32,
    opacity: f32,
}

// Worked out afresh whenever they are needed, which is cheaper than reading them from memory.
fn traits(index: u32) -> Traits {
    let bits = hash(index ^ hash(look.seed));
    return Traits(
        fraction(bits) * look.spread,
        0.7 + f32(bits & 15u) / 25.0,
        0.5 + f32((bits >> 4u) & 15u) / 15.0,
    );
}
// ANCHOR_END: traits
