// uses: common/particle.wgsl

// ANCHOR: edge
fn keep_inside(particle: Particle, low: vec2f, high: vec2f) -> Particle {
    let span = high - low;
    let laps = floor((particle.position - low) / span);
    return Particle(particle.position - laps * span, particle.velocity);
}
// ANCHOR_END: edge
