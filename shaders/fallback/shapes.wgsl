// The vertex shaders of `draw/shapes.wgsl` for WebGL2, which reads the marks from a list.
// flags: read-only
// uses: lib/draw.wgsl draw/shapes.wgsl

struct Listed {
    @location(0) centre: vec2f,
    @location(1) radius: f32,
    @location(2) ink: vec3f,
}

// Each mark is listed six times, once for each corner.
@vertex
fn listed_sprite(listed: Listed, @builtin(vertex_index) number: u32) -> Disc {
    return disc_corner(Mark(listed.centre, listed.radius, listed.ink), SQUARE[number % 6u]);
}

// Each mark is listed three times, once for each corner.
@vertex
fn listed_triangle(listed: Listed, @builtin(vertex_index) number: u32) -> Disc {
    return disc_corner(Mark(listed.centre, listed.radius, listed.ink), TRIANGLE[number % 3u]);
}

@vertex
fn listed_point(listed: Listed) -> Point {
    return point_at(Mark(listed.centre, listed.radius, listed.ink));
}
