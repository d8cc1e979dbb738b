// flags: read-only
// uses: draw/light.wgsl draw/faded.wgsl

// What the draw pass added to it.
fn shown(pixel: vec2u) -> vec3f {
    return max(light_at(pixel) - faded(pixel), vec3f(0.0));
}
