// Three passes make a small, blurred copy of the light: reduce, blur across, blur down.
// flags: read-only
// uses: lib/fullscreen.wgsl

@group(0) @binding(17) var source: texture_2d<f32>;

fn source_at(texel: vec2i) -> vec3f {
    let last = vec2i(textureDimensions(source)) - 1;
    return textureLoad(source, clamp(texel, vec2i(0), last), 0).rgb;
}

// ANCHOR: average
// Each texel is the mean of sixteen, so no particle can slip between samples.
fn average(texel: vec2f) -> vec4f {
    var total = vec3f(0.0);
    for (var i = 0; i < 16; i++) {
        total += source_at(vec2i(texel) * 4 + vec2i(i % 4, i / 4));
    }
    return vec4f(total / 16.0, 1.0);
}
// ANCHOR_END: average

@fragment
fn reduce(@builtin(position) texel: vec4f) -> @location(0) vec4f {
    return average(texel.xy);
}

// ANCHOR: blur
// Row 12 of Pascal's triangle, from its middle outwards: a bell curve that sums to 4096.
const WEIGHTS = array(924.0, 792.0, 495.0, 220.0, 66.0, 12.0, 1.0);

fn blur(texel: vec2f, direction: vec2i) -> vec4f {
    var total = vec3f(0.0);
    for (var i = -6; i <= 6; i++) {
        total += source_at(vec2i(texel) + i * direction) * WEIGHTS[abs(i)];
    }
    return vec4f(total / 4096.0, 1.0);
}
// ANCHOR_END: blur

@fragment
fn blur_across(@builtin(position) texel: vec4f) -> @location(0) vec4f {
    return blur(texel.xy, vec2i(1, 0));
}

@fragment
fn blur_down(@builtin(position) texel: vec4f) -> @location(0) vec4f {
    return blur(texel.xy, vec2i(0, 1));
}

// Blends the four nearest texels, and repeats the last one past an edge.
@group(0) @binding(16) var filtering: sampler;
@group(0) @binding(18) var bloom: texture_2d<f32>;

// How the composite reads the last pass's result.
fn bloom_at(pixel: vec2u) -> vec3f {
    let place = (vec2f(pixel) + 0.5) / (4.0 * vec2f(textureDimensions(bloom)));
    return textureSampleLevel(bloom, filtering, place, 0.0).rgb;
}
