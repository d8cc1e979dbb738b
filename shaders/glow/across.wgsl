// uses: glow/blur.wgsl

// ANCHOR: pass
@fragment
fn fragment(@builtin(position) texel: vec4f) -> @location(0) vec4f {
    return blur(texel.xy, vec2i(1, 0));
}
// ANCHOR_END: pass
