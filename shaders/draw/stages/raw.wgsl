// flags: read-only

// The texture's own numbers as red, green and blue.
fn develop(ink: vec3f) -> vec3f {
    return ink;
}
