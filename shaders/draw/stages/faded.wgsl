// flags: read-only
// uses: draw/faded.wgsl

// What the fade pass wrote.
fn shown(pixel: vec2u) -> vec3f {
    return faded(pixel);
}
