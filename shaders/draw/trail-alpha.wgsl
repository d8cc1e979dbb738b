// flags: read-only

// The share of the picture that this frame replaces: all of it, unless a demo has trails.
fn trail_alpha() -> f32 {
    return 1.0;
}
