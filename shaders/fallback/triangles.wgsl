// uses: fallback/listed.wgsl draw/disc.wgsl

// Each mark is listed three times, once for each corner.
@vertex
fn vertex(listed: Listed, @builtin(vertex_index) number: u32) -> Disc {
    return disc_corner(Mark(listed.centre, listed.radius, listed.ink), TRIANGLE[number % 3u]);
}
