// flags: read-only
// uses: draw/mark.wgsl draw/point.wgsl

@group(0) @binding(1) var<storage, read> particles: array<Particle>;

// ANCHOR: vertex
@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Point {
    return point_at(mark(index, particles[index]));
}
// ANCHOR_END: vertex
