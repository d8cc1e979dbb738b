// flags: read-only
// uses: draw/light.wgsl

fn shown(pixel: vec2u) -> vec3f {
    return light_at(pixel);
}
