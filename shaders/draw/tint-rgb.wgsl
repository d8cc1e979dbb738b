// flags: read-only

// The three inks are red, green and blue.
fn tint(ink: vec3f) -> vec3f {
    return ink;
}
