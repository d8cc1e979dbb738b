// flags: read-only
// uses: common/particle.wgsl draw/film.wgsl

// The plainest look. Each demo replaces this file with its own.
fn mark(index: u32, particle: Particle) -> Mark {
    return Mark(centred(particle.position), film.radius, vec3f(1.0, 0.0, 0.0));
}
