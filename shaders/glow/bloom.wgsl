// uses: draw/sampler.wgsl

@group(0) @binding(17) var bloom: texture_2d<f32>;

fn bloom_at(pixel: vec2u) -> vec3f {
    let place = (vec2f(pixel) + 0.5) / (4.0 * vec2f(textureDimensions(bloom)));
    return textureSampleLevel(bloom, filtering, place, 0.0).rgb;
}
