// flags: read-only
// uses: lib/common.wgsl lib/draw.wgsl layout/anchor.wgsl

fn mark(index: u32, particle: Particle) -> Mark {
    return Mark(centred(particle.position), draw.radius, saturate(anchors[index].colour));
}
