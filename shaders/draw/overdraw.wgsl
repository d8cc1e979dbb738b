// Shows how many fragments each pixel had, in place of their light.
// flags: read-only

// ANCHOR: count
// Every fragment adds one, however little light it had.
fn to_blend(light: vec3f) -> vec4f {
    return vec4f(1.0, 0.0, 0.0, 0.0);
}
// ANCHOR_END: count

// Black for no fragments, then blue, red, yellow and white at 4, 16, 64 and 256.
fn tone_map(ink: vec3f) -> vec3f {
    let level = select(0.0, max(log2(ink.x) / 2.0, 0.4), ink.x > 0.0);
    var colour = mix(vec3f(5, 7, 13) / 255, vec3f(0.15, 0.25, 0.8), saturate(level));
    colour = mix(colour, vec3f(0.85, 0.2, 0.3), saturate(level - 1.0));
    colour = mix(colour, vec3f(1.0, 0.8, 0.2), saturate(level - 2.0));
    return mix(colour, vec3f(1.0), saturate(level - 3.0));
}
