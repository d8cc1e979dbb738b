// flags: read-only

// ANCHOR: count
// Every fragment adds one, however little light it had.
fn to_blend(light: vec3f) -> vec4f {
    return vec4f(1.0, 0.0, 0.0, 0.0);
}
// ANCHOR_END: count
