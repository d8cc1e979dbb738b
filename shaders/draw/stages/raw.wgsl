// flags: read-only

// The texture's own numbers as red, green and blue.
fn tone_map(ink: vec3f) -> vec3f {
    return ink;
}
