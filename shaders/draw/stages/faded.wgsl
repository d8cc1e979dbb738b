// flags: read-only
// uses: draw/fade.wgsl

// What the fade pass wrote.
fn shown(pixel: vec2u) -> vec3f {
    return faded(pixel);
}
