// flags: read-only
// uses: lib/common.wgsl lib/draw.wgsl fountain/state.wgsl

// One dot of the outline of an obstacle.
fn mark(index: u32, dot: Particle) -> Mark {
    let circle = obstacle(index % OBSTACLES, spray.pointer);
    let ink = vec3f(2.5, 0.0, 0.0) / draw.exposure;
    return Mark(centred(circle.xy + dot.position * circle.z), 1.2, ink);
}
