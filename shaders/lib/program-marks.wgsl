// flags: read-only
// uses: lib/common.wgsl lib/draw.wgsl draw/composite.wgsl draw/bloom.wgsl

// The part that has the drawing passes draw a program's particles.

// What the program's own function has said of one, in CSS pixels.
struct Particle {
    position: vec2f,
    radius: f32,
    colour: array<f32, 3>,
}

struct Finish {
    trail_alpha: f32,
    glow: f32,
}

@group(0) @binding(6) var<uniform> finish: Finish;

// Ink is spread over a spot, so it grows with the area, and a colour is as bright at any size.
fn mark(index: u32, particle: Particle) -> Mark {
    let radius = max(particle.radius, 0.0) * draw.scale;
    let colour = max(vec3f(particle.colour[0], particle.colour[1], particle.colour[2]), vec3f(0.0));
    return Mark(particle.position * draw.scale, radius, colour * TAU / 2.0 * radius * radius);
}

fn trail_alpha() -> f32 {
    return finish.trail_alpha;
}

fn shown(pixel: vec2u) -> vec3f {
    return light_at(pixel) + bloom_at(pixel) * finish.glow;
}

fn tint(ink: vec3f) -> vec3f {
    return ink;
}
