// flags: read-only

// The spot of `draw/disc.wgsl`. `inside` runs from 1 at the centre to 0 at the rim, and the mean over the disc is 1.
fn stamp_shape(inside: f32) -> f32 {
    return 2.0 * inside;
}
