struct Spray {
    // The obstacle that follows the pointer.
    pointer: vec2f,
    time_step: f32,
    lifetime: f32,
    bounce: f32,
    emitters: u32,
    // This frame's births: how many, and the first one's number since the start.
    births: u32,
    first_birth: u32,
    frame: u32,
    seed: u32,
}

@group(0) @binding(0) var<uniform> spray: Spray;
