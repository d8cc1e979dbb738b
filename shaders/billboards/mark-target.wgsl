// flags: read-only
// uses: lib/common.wgsl lib/draw.wgsl billboards/sweep.wgsl

// One dot of a ring round the target.
fn mark(index: u32, dot: Particle) -> Mark {
    let centre = on_screen(target_at(sweep.first_tick + sweep.ticks));
    let ink = vec3f(2.0 * draw.scale) / draw.exposure;
    return Mark(centre + dot.position * 9.0 * draw.scale, draw.scale, ink);
}
