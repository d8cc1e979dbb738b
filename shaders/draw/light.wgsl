// flags: read-only

@group(0) @binding(12) var light: texture_2d<f32>;

fn light_at(pixel: vec2u) -> vec3f {
    return textureLoad(light, pixel, 0).rgb;
}
