// flags: read-only
// uses: draw/mark.wgsl draw/disc.wgsl

// ANCHOR: sprites
@group(0) @binding(1) var<storage, read> particles: array<Particle>;

// No vertex buffer: the vertex's number says which particle, and which of its six corners.
@vertex
fn vertex(@builtin(vertex_index) number: u32) -> Disc {
    let index = number / 6u;
    return disc_corner(mark(index, particles[index]), SQUARE[number % 6u]);
}
// ANCHOR_END: sprites
