// flags: read-only
// uses: lib/common.wgsl lib/draw.wgsl workgroups/counted.wgsl

// Coloured by workgroup. Parked particles are small and grey.
fn mark(index: u32, particle: Particle) -> Mark {
    if index >= roll.count {
        return Mark(centred(particle.position), draw.radius * 0.6, vec3f(0.06));
    }
    return Mark(centred(particle.position), draw.radius, hue(f32(index / roll.band) * 0.382));
}
