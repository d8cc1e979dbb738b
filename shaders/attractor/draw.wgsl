// flags: read-only
// uses: lib/common.wgsl lib/draw.wgsl

// Cool when slow, warm when fast.
fn mark(index: u32, particle: Particle) -> Mark {
    let warmth = smoothstep(0.35, 1.6, length(particle.velocity));
    return Mark(centred(particle.position), draw.radius, vec3f(1.0 - warmth, warmth, 0.0));
}
