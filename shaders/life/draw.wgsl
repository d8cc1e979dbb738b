// flags: read-only
// uses: lib/common.wgsl life/world.wgsl lib/draw.wgsl draw/composite.wgsl draw/bloom.wgsl

// A batch's share of the light, and of the radius.
// Ghosts are fainter, and the fallback's glow is wider.
@group(0) @binding(7) var<uniform> weight: vec2f;

fn mark(id: u32, particle: Particle) -> Mark {
    let ink = species_colour(species_of(id)) * weight.x;
    return Mark(particle.position * draw.scale, draw.radius * weight.y, ink);
}

// How much of each layer the picture gets.
struct Layers {
    sharp: f32,
    bloom: f32,
    grid: f32,
}

@group(0) @binding(6) var<uniform> layers: Layers;

// ANCHOR: shown
fn shown(pixel: vec2u) -> vec3f {
    return grid_at(pixel) * layers.grid
        + light_at(pixel) * layers.sharp
        + bloom_at(pixel) * layers.bloom;
}

// The search's own cells, worked out for each pixel rather than stored anywhere.
fn grid_at(pixel: vec2u) -> vec3f {
    let cell = vec2f(draw.pixels) / vec2f(world.cells);
    let on_line = any(fract((vec2f(pixel) + 0.5) / cell) * cell < vec2f(1.0));
    return vec3f(0.5, 0.65, 1.0) * f32(on_line);
}
// ANCHOR_END: shown
