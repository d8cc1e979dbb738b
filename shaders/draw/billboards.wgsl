// Rasterises each particle as an instanced quad, with two textures.
// flags: read-only
// uses: lib/common.wgsl lib/draw.wgsl draw/shapes.wgsl

@group(0) @binding(1) var<storage, read> particles: array<Particle>;
@group(0) @binding(17) var sprite: texture_2d<f32>;
@group(0) @binding(18) var ramp: texture_2d<f32>;
// Blends the four nearest texels, and repeats the last one past an edge.
@group(0) @binding(16) var filtering: sampler;

// The mean of the sprite texture.
const SPRITE_COVER = 0.2618;

// ANCHOR: vertex
struct Corner {
    @builtin(position) position: vec4f,
    @location(0) in_sprite: vec2f,
    @location(1) @interpolate(flat, either) in_ramp: f32,
    @location(2) @interpolate(flat, either) strength: vec3f,
}

const QUAD = array(vec2f(0, 0), vec2f(1, 0), vec2f(0, 1), vec2f(0, 1), vec2f(1, 0), vec2f(1, 1));

@vertex
fn vertex(@builtin(vertex_index) corner: u32, @builtin(instance_index) index: u32) -> Corner {
    let spot = mark(index, particles[index]);
    let side = 2.0 * spot.radius;
    let pixel = spot.centre + (QUAD[corner] - 0.5) * side;
    let strength = deposit(vec3f(1.0)) / (SPRITE_COVER * side * side);
    return Corner(clip_position(pixel), QUAD[corner], ramp_place(particles[index]), strength);
}
// ANCHOR_END: vertex

// ANCHOR: fragment
@fragment
fn fragment(corner: Corner) -> @location(0) vec4f {
    let shape = textureSample(sprite, filtering, corner.in_sprite).r;
    let colour = textureSample(ramp, filtering, vec2f(corner.in_ramp, 0.5)).rgb;
    return to_blend(shape * colour * corner.strength);
}
// ANCHOR_END: fragment

// Where in the ramp texture a billboard takes its colour from. A system with a ramp replaces this.
fn ramp_place(particle: Particle) -> f32 {
    return 0.0;
}
