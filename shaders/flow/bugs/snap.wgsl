// flags: bug
// uses: lib/common.wgsl

// ANCHOR: edge
fn keep_inside(particle: Particle, low: vec2f, high: vec2f) -> Particle {
    var position = particle.position;
    position = select(position, low, particle.position > high);
    position = select(position, high, particle.position < low);
    return Particle(position, particle.velocity);
}
// ANCHOR_END: edge
