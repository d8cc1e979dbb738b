// flags: read-only
// uses: draw/mark.wgsl draw/disc.wgsl

@group(0) @binding(1) var<storage, read> particles: array<Particle>;

// ANCHOR: vertex
@vertex
fn vertex(@builtin(vertex_index) number: u32) -> Disc {
    let index = number / 3u;
    return disc_corner(mark(index, particles[index]), TRIANGLE[number % 3u]);
}
// ANCHOR_END: vertex
