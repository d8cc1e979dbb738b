// replaces: draw/shown.wgsl
// uses: draw/light.wgsl draw/faded.wgsl

// What the draw pass added to it.
fn shown(pixel: vec2u) -> vec3f {
    return max(textureLoad(light, pixel, 0).rgb - faded(pixel), vec3f(0.0));
}
