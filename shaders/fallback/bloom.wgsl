// uses: fallback/source.wgsl

// What a sampler does: it mixes the four nearest texels.
fn bloom_at(pixel: vec2u) -> vec3f {
    let place = (vec2f(pixel) + 0.5) / 4.0 - 0.5;
    let corner = vec2i(floor(place));
    let share = fract(place);
    let above = mix(source_at(corner), source_at(corner + vec2i(1, 0)), share.x);
    let below = mix(source_at(corner + vec2i(0, 1)), source_at(corner + vec2i(1, 1)), share.x);
    return mix(above, below, share.y);
}
