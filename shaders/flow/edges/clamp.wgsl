// uses: lib/common.wgsl

// ANCHOR: edge
fn keep_inside(particle: Particle, low: vec2f, high: vec2f) -> Particle {
    let position = clamp(particle.position, low, high);
    let stopped = position != particle.position;
    return Particle(position, select(particle.velocity, vec2f(0.0), stopped));
}
// ANCHOR_END: edge
