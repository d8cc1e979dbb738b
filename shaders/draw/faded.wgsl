// flags: read-only
// uses: draw/trail-alpha.wgsl

// ANCHOR: faded
@group(0) @binding(11) var previous_light: texture_2d<f32>;

fn faded(pixel: vec2u) -> vec3f {
    return textureLoad(previous_light, pixel, 0).rgb * (1.0 - trail_alpha());
}
// ANCHOR_END: faded
