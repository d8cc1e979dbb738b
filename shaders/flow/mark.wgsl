// replaces: draw/mark.wgsl
// uses: common/particle.wgsl draw/film.wgsl flow/look.wgsl flow/chunk.wgsl

// Coloured by phase, which spreads each fold of the field into a spectrum.
fn mark(index_in_chunk: u32, particle: Particle) -> Mark {
    let own = traits(chunk.base + index_in_chunk);
    let ink = vec3f(1.0 - own.shade, own.shade, 0.0) * own.opacity;
    return Mark(particle.position * film.scale, film.radius * own.size, ink);
}
