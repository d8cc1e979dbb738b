// flags: read-only
// uses: draw/light.wgsl glow/bloom.wgsl life/look.wgsl

// ANCHOR: shown
fn shown(pixel: vec2u) -> vec3f {
    return grid_at(pixel) * layers.grid + light_at(pixel) * layers.sharp + bloom_at(pixel) * layers.bloom;
}

// The search's own cells, worked out for each pixel rather than stored anywhere.
fn grid_at(pixel: vec2u) -> vec3f {
    let cell = vec2f(film.pixels) / vec2f(world.cells);
    let on_line = any(fract((vec2f(pixel) + 0.5) / cell) * cell < vec2f(1.0));
    return vec3f(0.5, 0.65, 1.0) * f32(on_line);
}
// ANCHOR_END: shown
