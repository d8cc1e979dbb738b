// uses: glow/source.wgsl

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
