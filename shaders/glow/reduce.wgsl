// uses: glow/source.wgsl

// ANCHOR: reduce
// Each texel is the mean of sixteen, so no particle can slip between samples.
@fragment
fn fragment(@builtin(position) texel: vec4f) -> @location(0) vec4f {
    var total = vec3f(0.0);
    for (var i = 0; i < 16; i++) {
        total += source_at(vec2i(texel.xy) * 4 + vec2i(i % 4, i / 4));
    }
    return vec4f(total / 16.0, 1.0);
}
// ANCHOR_END: reduce
