// flags: read-only

// For a picture that has none.
fn bloom_at(pixel: vec2u) -> vec3f {
    return vec3f(0.0);
}
