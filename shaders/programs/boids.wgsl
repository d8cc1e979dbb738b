//! title = "Boids"
//! controls.count = { start = 2500, range = [10, 20000], label = "Boids" }
//! controls.sight = { start = 30.0, range = [5.0, 100.0], label = "Sight", unit = "px" }
//! controls.separation = { start = 1.5, range = [0.0, 4.0], label = "Separation" }
//! controls.alignment = { start = 1.0, range = [0.0, 4.0], label = "Alignment" }
//! controls.cohesion = { start = 1.0, range = [0.0, 4.0], label = "Cohesion" }
//! sizes = { boids = "count", next_boids = "count" }
//! start = [{ run = "scatter", over = "count" }]
//! frame = [
//!     { run = "steer", over = "count" },
//!     { swap = ["boids", "next_boids"] },
//! ]
//! show = { particles = "look", count = "count", trails = 0.86, glow = 0.8 }

// Each boid watches those in sight. It keeps its distance, matches their heading and closes on
// their middle, and flocks come of that. Press on the picture to be a hawk.

// ANCHOR: state
struct Settings {
    count: u32,
    sight: f32,
    separation: f32,
    alignment: f32,
    cohesion: f32,
    time_step: f32,
    width: f32,
    height: f32,
    pointer: vec2f,
    pressed: u32,
    seed: u32,
}

struct Boid {
    position: vec2f,
    velocity: vec2f,
    // From 0 when calm to 1 just after it has met the hawk.
    fright: f32,
}

@group(0) @binding(0) var<uniform> settings: Settings;
@group(0) @binding(1) var<storage, read_write> boids: array<Boid>;
@group(0) @binding(2) var<storage, read_write> next_boids: array<Boid>;
// ANCHOR_END: state

// In pixels a second.
const CRUISING_SPEED = 90.0;
const HAWK_REACH = 90.0;

// A small screen shows the world shrunk, so that the flocks have as much room.
fn zoom() -> f32 {
    return min(settings.width / 750.0, 1.0);
}

fn world() -> vec2f {
    return vec2f(settings.width, settings.height) / zoom();
}

// From 0 to 1, and unrelated for any two indices or streams.
fn random(index: u32, stream: u32) -> f32 {
    var bits = (index * 4u + stream + settings.seed * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 16u)) * 0x85ebca6bu;
    bits = (bits ^ (bits >> 13u)) * 0xc2b2ae35u;
    return f32(bits >> 8u) / 16777216.0;
}

@compute @workgroup_size(64)
fn scatter(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= settings.count {
        return;
    }
    let place = vec2f(random(id.x, 0u), random(id.x, 1u));
    let angle = (random(id.x, 2u) - 0.5) * radians(360.0);
    boids[id.x] = Boid(place * world(), vec2f(cos(angle), sin(angle)) * CRUISING_SPEED, 0.0);
}

// The acceleration that the three rules ask of one boid.
fn flocking(own: Boid) -> vec2f {
    var seen = 0.0;
    var middle = vec2f(0.0);
    var heading = vec2f(0.0);
    var crowding = vec2f(0.0);
    for (var other = 0u; other < settings.count; other++) {
        // The world wraps, so the shortest way may be across its edge.
        var offset = boids[other].position - own.position;
        offset = (offset - world() * round(offset / world())) / settings.sight;
        let squared = dot(offset, offset);
        if squared < 1.0 {
            seen += 1.0;
            middle += offset;
            heading += boids[other].velocity;
            crowding += offset / (squared + 0.01);
        }
    }
    // A boid always sees itself, so `seen` is at least 1.
    let apart = -crowding / seen * 50.0 * settings.separation;
    let along = (heading / seen - own.velocity) * 2.0 * settings.alignment;
    let together = middle / seen * 300.0 * settings.cohesion;
    return apart + along + together;
}

// ANCHOR: steer
// Every boid reads all the others, so the new ones go to a second buffer.
@compute @workgroup_size(64)
fn steer(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= settings.count {
        return;
    }
    let own = boids[id.x];
    let dt = settings.time_step;

    let from_hawk = own.position - settings.pointer / zoom();
    let danger = f32(settings.pressed) * saturate(1.0 - length(from_hawk) / HAWK_REACH);
    let fright = max(own.fright * exp(-1.5 * dt), saturate(3.0 * danger));

    let steered = own.velocity + (flocking(own) + from_hawk * danger * 60.0) * dt;
    let speed = max(length(steered), 1e-3);
    let wanted_speed = CRUISING_SPEED * (1.0 + fright);
    let velocity = steered / speed * mix(wanted_speed, speed, exp(-4.0 * dt));
    let position = fract((own.position + velocity * dt) / world()) * world();
    next_boids[id.x] = Boid(position, velocity, fright);
}
// ANCHOR_END: steer

// ANCHOR: look
struct Look {
    position: vec2f,
    radius: f32,
    colour: vec3f,
}

// A boid's colour goes by its heading, so a flock has one of its own. Fright turns it white.
fn look(index: u32) -> Look {
    let boid = boids[index];
    let heading = normalize(boid.velocity);
    let cool = mix(vec3f(0.25, 0.08, 0.9), vec3f(0.0, 0.65, 0.75), 0.5 + 0.5 * heading.y);
    let warm = mix(vec3f(0.9, 0.06, 0.35), vec3f(1.0, 0.5, 0.04), 0.5 + 0.5 * heading.y);
    let calm = mix(cool, warm, smoothstep(-0.7, 0.7, heading.x));
    let dimming = min(inverseSqrt(f32(settings.count) / 400.0), 1.0);
    let colour = mix(calm, vec3f(1.0), boid.fright) * dimming;
    return Look(boid.position * zoom(), 1.5 * zoom(), colour);
}
// ANCHOR_END: look
