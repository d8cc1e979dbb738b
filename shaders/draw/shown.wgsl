// uses: draw/light.wgsl

fn shown(pixel: vec2u) -> vec3f {
    return textureLoad(light, pixel, 0).rgb;
}
