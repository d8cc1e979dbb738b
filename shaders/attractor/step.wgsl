// Moves particles that fall towards, and swirl round, one point.
// uses: lib/common.wgsl lib/draw.wgsl

// ANCHOR: params
struct Params {
    attractor: vec2f,
    time_step: f32,
    attraction: f32,
    swirl: f32,
    // The share of its velocity that a particle keeps after 1/60 s.
    damping: f32,
    count: u32,
}
// ANCHOR_END: params

// The world is a square that reaches this far from the origin.
const EDGE = 1.4;

// ANCHOR: advance
fn pull(position: vec2f, settings: Params) -> vec2f {
    let offset = settings.attractor - position;
    let r = max(length(offset), 0.03);
    let inward = offset / r;
    let sideways = vec2f(-inward.y, inward.x);
    return (inward + settings.swirl * sideways) * settings.attraction / (r * r + 0.08);
}

fn advance(particle: Particle, settings: Params) -> Particle {
    let dt = settings.time_step;
    var velocity = particle.velocity + pull(particle.position, settings) * dt;
    velocity *= pow(settings.damping, 60.0 * dt);
    return Particle(wrap(particle.position + velocity * dt), velocity);
}
// ANCHOR_END: advance

fn wrap(position: vec2f) -> vec2f {
    return position - 2.0 * EDGE * floor((position + EDGE) / (2.0 * EDGE));
}

// ANCHOR: kernel
// ANCHOR: bindings
@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read_write> particles: array<Particle>;
// ANCHOR_END: bindings

override WORKGROUP_SIZE: u32 = 64;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
    // id.y is 0 until a dispatch is so long that it folds into rows.
    let index = id.x + id.y * groups.x * WORKGROUP_SIZE;
    if index >= params.count {
        return;
    }
    particles[index] = advance(particles[index], params);
}
// ANCHOR_END: kernel

// The same step for a dense field, which is drawn here too instead of by the rasteriser.
@compute @workgroup_size(WORKGROUP_SIZE)
fn step_and_splat(ids: Ids, @builtin(local_invocation_index) lane: u32) {
    let index = invocation(ids);
    if index < params.count {
        let particle = advance(particles[index], params);
        particles[index] = particle;

        // A particle lights one pixel of the spot that a sprite would cover. A crowd fills it in.
        // Neighbours in the buffer choose alike, so that a workgroup on one dot can merge its ink.
        var spot = mark(index, particle);
        spot.centre += (unpack4x8unorm(hash(index / 256u)).xy - 0.5) * 1.4 * spot.radius;
        splat(index, spot);
    }
    finish_ink(lane);
}
