// flags: read-only
// uses: common/particle.wgsl draw/film.wgsl draw/hue.wgsl flow/look.wgsl flow/chunk.wgsl

fn mark(index_in_chunk: u32, particle: Particle) -> Mark {
    let index = chunk.base + index_in_chunk;
    let cohort = index / look.cohort_run % look.cohorts;
    let ink = hue(f32(cohort) / f32(look.cohorts));
    return Mark(particle.position * film.scale, film.radius * traits(index).size, ink);
}
