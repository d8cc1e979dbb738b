// uses: draw/mark.wgsl draw/deposit.wgsl

@group(0) @binding(1) var<storage, read> particles: array<Particle>;

struct Point {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat, either) light: vec3f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Point {
    let spot = mark(index, particles[index]);
    return Point(clip_position(spot.centre), deposit(spot.ink));
}

@fragment
fn fragment(point: Point) -> @location(0) vec4f {
    return vec4f(point.light, 0.0);
}
