// uses: lib/common.wgsl

@group(0) @binding(1) var<storage, read> particles: array<Particle>;

// ANCHOR: term
// Four sums for the price of one: x, y, kinetic energy, and a count.
fn term(index: u32) -> vec4f {
    let particle = particles[index];
    return vec4f(particle.position, 0.5 * dot(particle.velocity, particle.velocity), 1.0);
}
// ANCHOR_END: term
