// uses: draw/cover.wgsl

@group(0) @binding(17) var source: texture_2d<f32>;

fn source_at(texel: vec2i) -> vec3f {
    return textureLoad(source, clamp(texel, vec2i(0), vec2i(textureDimensions(source)) - 1), 0).rgb;
}
