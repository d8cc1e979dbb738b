// flags: read-only
// uses: draw/film.wgsl

// The interpreter has no textures.
@group(0) @binding(12) var<storage, read> light: array<vec3f>;

fn light_at(pixel: vec2u) -> vec3f {
    return light[pixel.y * film.pixels.x + pixel.x];
}
