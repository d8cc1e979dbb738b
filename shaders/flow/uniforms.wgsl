// All that the CPU tells a flow field.
// uses: lib/common.wgsl

// ANCHOR: command
struct Command {
    size: vec2f,
    previous_size: vec2f,
    pointer: vec2f,
    phases: vec2f,
    time_step: f32,
    interaction: f32,
    active_count: u32,
    update_count: u32,
    trail_alpha: f32,
    flags: u32,
    stride: u32,
    offset: u32,
}

const INITIALISE = 1u;
const RESIZE = 2u;

@group(0) @binding(0) var<uniform> command: Command;
// ANCHOR_END: command

// One binding's worth of a field that may be too large for one.
struct Chunk {
    // The global index of the chunk's first particle.
    base: u32,
    length: u32,
}

@group(0) @binding(3) var<uniform> chunk: Chunk;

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
