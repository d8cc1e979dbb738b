// flags: read-only

// What a fragment hands to the blender, which adds it to the pixel.
fn to_blend(light: vec3f) -> vec4f {
    return vec4f(light, 0.0);
}
