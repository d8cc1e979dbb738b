// flags: read-only
// uses: lib/draw.wgsl billboards/record.wgsl billboards/sweep.wgsl

alias Particle = Billboard;

// The ramp again, for the shapes that use no textures.
@group(0) @binding(3) var<storage, read> ramp_colours: array<u32>;

fn mark(index: u32, particle: Billboard) -> Mark {
    let position = particle.position + particle.velocity * TICK * sweep.leftover;
    let colour = unpack4x8unorm(ramp_colours[min(u32(particle.ramp * 256.0), 255u)]).rgb;
    return Mark(on_screen(position), draw.radius, colour);
}

fn ramp_place(particle: Billboard) -> f32 {
    return particle.ramp;
}

// The spot of the sprite texture.
fn stamp_shape(inside: f32) -> f32 {
    return 3.0 * inside * inside;
}
