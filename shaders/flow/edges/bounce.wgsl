// uses: lib/common.wgsl

// ANCHOR: edge
fn keep_inside(particle: Particle, low: vec2f, high: vec2f) -> Particle {
    let span = high - low;
    let laps = floor((particle.position - low) / span);
    let wrapped = particle.position - laps * span;
    // An odd number of bounces leaves the particle mirrored, and heading back.
    let mirrored = (vec2i(laps) & vec2i(1)) == vec2i(1);
    return Particle(
        select(wrapped, low + high - wrapped, mirrored),
        select(particle.velocity, -particle.velocity, mirrored),
    );
}
// ANCHOR_END: edge
