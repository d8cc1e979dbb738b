// A grain is warm at rest, and cool while it is being thrown about.
fn mark(index: u32, particle: Particle) -> Mark {
    let cool = saturate(4.0 * length(particle.velocity));
    return Mark(centred(particle.position), draw.radius, vec3f(cool, 1.0 - cool, 0.0));
}
