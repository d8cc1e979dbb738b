// flags: read-only
// uses: draw/cover.wgsl draw/faded.wgsl

// ANCHOR: fade
@fragment
fn fragment(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    return vec4f(faded(vec2u(pixel.xy)), 1.0);
}
// ANCHOR_END: fade
