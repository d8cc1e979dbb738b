// flags: read-only
// uses: draw/mark.wgsl draw/deposit.wgsl draw/blend.wgsl draw/sampler.wgsl draw/ramp-place.wgsl

@group(0) @binding(1) var<storage, read> particles: array<Particle>;
@group(0) @binding(17) var sprite: texture_2d<f32>;
@group(0) @binding(18) var ramp: texture_2d<f32>;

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
