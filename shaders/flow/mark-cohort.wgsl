// flags: read-only
// uses: lib/common.wgsl lib/draw.wgsl flow/uniforms.wgsl

// Coloured by cohort.
fn mark(index_in_chunk: u32, particle: Particle) -> Mark {
    let index = chunk.base + index_in_chunk;
    let cohort = index / look.cohort_run % look.cohorts;
    let ink = hue(f32(cohort) / f32(look.cohorts));
    return Mark(particle.position * draw.scale, draw.radius * traits(index).size, ink);
}
