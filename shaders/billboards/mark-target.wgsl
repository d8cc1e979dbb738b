// flags: read-only
// uses: common/particle.wgsl billboards/sweep.wgsl billboards/screen.wgsl

// One dot of a ring round the target.
fn mark(index: u32, dot: Particle) -> Mark {
    let centre = on_screen(target_at(sweep.first_tick + sweep.ticks));
    return Mark(centre + dot.position * 9.0 * film.scale, film.scale, vec3f(2.0 * film.scale) / film.exposure);
}
