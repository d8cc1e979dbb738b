// flags: read-only
// uses: common/particle.wgsl draw/film.wgsl flow/look.wgsl flow/chunk.wgsl

// Coloured by heading, so that sheets of particles stay distinct where they cross.
fn mark(index_in_chunk: u32, particle: Particle) -> Mark {
    let own = traits(chunk.base + index_in_chunk);
    let velocity = particle.velocity;
    let warmth = 0.5 + 0.5 * dot(velocity, vec2f(0.28, -0.96)) * inverseSqrt(dot(velocity, velocity) + 1.0);
    let ink = vec3f(1.0 - warmth, warmth, 0.0) * own.opacity;
    return Mark(particle.position * film.scale, film.radius * own.size, ink);
}
