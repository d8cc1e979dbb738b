// flags: read-only
// uses: lib/common.wgsl lib/draw.wgsl flow/uniforms.wgsl

// Coloured by heading, so that sheets of particles stay distinct where they cross.
fn mark(index_in_chunk: u32, particle: Particle) -> Mark {
    let own = traits(chunk.base + index_in_chunk);
    let velocity = particle.velocity;
    let along = dot(velocity, vec2f(0.28, -0.96));
    let warmth = 0.5 + 0.5 * along * inverseSqrt(dot(velocity, velocity) + 1.0);
    let ink = vec3f(1.0 - warmth, warmth, 0.0) * own.opacity;
    return Mark(particle.position * draw.scale, draw.radius * own.size, ink);
}

fn trail_alpha() -> f32 {
    return command.trail_alpha;
}
