// flags: read-only
// uses: common/particle.wgsl draw/film.wgsl layout/anchor.wgsl

fn mark(index: u32, particle: Particle) -> Mark {
    return Mark(centred(particle.position), film.radius, saturate(anchors[index].colour));
}
