// flags: read-only
// uses: draw/deposit.wgsl draw/blend.wgsl

struct Point {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat, either) light: vec3f,
}

fn point_at(spot: Mark) -> Point {
    return Point(clip_position(spot.centre), deposit(spot.ink));
}

@fragment
fn fragment(point: Point) -> @location(0) vec4f {
    return to_blend(point.light);
}
