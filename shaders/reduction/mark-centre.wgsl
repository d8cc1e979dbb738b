// flags: read-only
// uses: lib/common.wgsl lib/draw.wgsl

@group(0) @binding(20) var<storage, read> sums: array<vec4f>;

// One dot of a ring round the field's centre,
// which goes from the reduction to the screen without visiting the CPU.
fn mark(index: u32, dot: Particle) -> Mark {
    let centre = sums[0].xy / max(sums[0].w, 1.0);
    return Mark(centred(centre + dot.position * 0.06), 1.5, vec3f(0.0, 30.0, 0.0) / draw.exposure);
}
