// What the fountain's stages share. They run in the order step, scan, compact, emit, count.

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

// How many droplets there are. Only the GPU knows.
@group(0) @binding(3) var<storage, read_write> alive: u32;
// A 1 for each droplet that survives; after the scan, the slot that it moves to.
@group(0) @binding(4) var<storage, read_write> offsets: array<u32>;

// The scan has one element more than there can be droplets, so its last is their total.
fn survivors() -> u32 {
    return offsets[arrayLength(&offsets) - 1u];
}

// The centre and radius of each round obstacle. The first follows the pointer.
fn obstacle(number: u32, pointer: vec2f) -> vec3f {
    return array(vec3f(pointer, 0.16), vec3f(-0.5, -0.42, 0.2), vec3f(0.5, -0.42, 0.2))[number];
}

const OBSTACLES = 3u;
const FLOOR = -0.95;
