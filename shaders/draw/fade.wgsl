// Starts a frame from a dimmer copy of the last one, which leaves trails.
// flags: read-only
// uses: lib/draw.wgsl lib/fullscreen.wgsl

// ANCHOR: faded
@group(0) @binding(11) var previous_light: texture_2d<f32>;

fn faded(pixel: vec2u) -> vec3f {
    return textureLoad(previous_light, pixel, 0).rgb * (1.0 - trail_alpha());
}
// ANCHOR_END: faded

// ANCHOR: fade
@fragment
fn fade(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    return vec4f(faded(vec2u(pixel.xy)), 1.0);
}
// ANCHOR_END: fade
