//! title = "Sand"
//! controls.count = { start = 100000, range = [1000, 1000000], label = "Grains" }
//! sizes = { grains = "count" }
//! start = [{ run = "sprinkle", over = "count" }]
//! frame = [{ run = "shake", over = "count" }]
//! show = { particles = "look", count = "count" }

// Sand on a vibrating plate, which runs from -1 to 1 along each axis.

struct Plate {
    count: u32,
    time: f32,
    time_step: f32,
    frame: u32,
    width: f32,
    height: f32,
}

struct Grain {
    position: vec2f,
    // How hard it was last kicked.
    kick: f32,
}

@group(0) @binding(0) var<uniform> plate: Plate;
@group(0) @binding(1) var<storage, read_write> grains: array<Grain>;

const PI = 3.14159265;
// The plate holds each of these patterns for five seconds.
const RIPPLES = array(vec2f(1, 3), vec2f(2, 5), vec2f(1, 4), vec2f(3, 5));

fn hash(input: u32) -> u32 {
    var bits = (input ^ (input >> 16u)) * 0x85ebca6bu;
    bits = (bits ^ (bits >> 13u)) * 0xc2b2ae35u;
    return bits ^ (bits >> 16u);
}

// Two numbers from 0 to 1, which are unrelated for any two indices or throws.
fn dice(index: u32, throw_number: u32) -> vec2f {
    let bits = hash(hash(index) + hash(throw_number + 1u));
    return vec2f(vec2u(bits, hash(bits)) >> vec2u(8u)) / 16777216.0;
}

@compute @workgroup_size(64)
fn sprinkle(@builtin(global_invocation_id) id: vec3u) {
    if id.x < plate.count {
        grains[id.x] = Grain(2.0 * dice(id.x, 0u) - 1.0, 0.0);
    }
}

// ANCHOR: kernel
// How far the plate swings at this place, from 0 to 2.
fn swing(place: vec2f) -> f32 {
    let ripples = RIPPLES[u32(plate.time / 5.0) % 4u];
    let across = cos(PI * ripples * place.x);
    let up = cos(PI * ripples * place.y);
    return abs(across.x * up.y + across.y * up.x);
}

@compute @workgroup_size(64)
fn shake(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= plate.count {
        return;
    }
    let place = grains[id.x].position;
    let luck = dice(id.x, plate.frame + 1u);
    let angle = (2.0 * luck.x - 1.0) * PI;
    let kick = luck.y * (0.03 + swing(place));
    let landing = place + 0.9 * kick * sqrt(plate.time_step) * vec2f(cos(angle), sin(angle));
    // A grain that leaves the plate comes back on the other side.
    grains[id.x] = Grain(landing - 2.0 * round(landing / 2.0), kick);
}
// ANCHOR_END: kernel

struct Look {
    position: vec2f,
    radius: f32,
    colour: vec3f,
}

// A grain is warm at rest, and cool while it is being thrown about.
fn look(index: u32) -> Look {
    let grain = grains[index];
    let size = vec2f(plate.width, plate.height);
    let scale = min(size.x, size.y) / 2.1;
    let colour = mix(vec3f(1.0, 0.4, 0.03), vec3f(0.0, 0.42, 1.0), saturate(4.0 * grain.kick));
    let dimming = min(0.4 * scale * scale / f32(plate.count), 1.0);
    return Look(size / 2.0 + grain.position * scale, 1.0, colour * dimming);
}
