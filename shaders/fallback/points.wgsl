// uses: fallback/listed.wgsl draw/point.wgsl

@vertex
fn vertex(listed: Listed) -> Point {
    return point_at(Mark(listed.centre, listed.radius, listed.ink));
}
