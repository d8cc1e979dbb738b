// flags: read-only
// uses: draw/film.wgsl draw/trail-alpha.wgsl

@group(0) @binding(11) var<storage, read> previous_light: array<vec3f>;

fn faded(pixel: vec2u) -> vec3f {
    return previous_light[pixel.y * film.pixels.x + pixel.x] * (1.0 - trail_alpha());
}
