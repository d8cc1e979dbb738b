// flags: read-only
// uses: draw/composite.wgsl draw/fade.wgsl

// What the draw pass added to the faded picture.
fn shown(pixel: vec2u) -> vec3f {
    return max(light_at(pixel) - faded(pixel), vec3f(0.0));
}
