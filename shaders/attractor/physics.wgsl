// uses: common/particle.wgsl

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
