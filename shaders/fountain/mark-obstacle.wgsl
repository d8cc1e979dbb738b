// flags: read-only
// uses: common/particle.wgsl draw/film.wgsl fountain/spray.wgsl fountain/obstacles.wgsl

// One dot of the outline of an obstacle.
fn mark(index: u32, dot: Particle) -> Mark {
    let circle = obstacle(index % OBSTACLES, spray.pointer);
    return Mark(centred(circle.xy + dot.position * circle.z), 1.2, vec3f(2.5, 0.0, 0.0) / film.exposure);
}
