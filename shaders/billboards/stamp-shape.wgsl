// flags: read-only

// The spot of the sprite texture.
fn stamp_shape(inside: f32) -> f32 {
    return 3.0 * inside * inside;
}
