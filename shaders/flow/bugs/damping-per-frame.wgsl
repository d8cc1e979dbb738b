// flags: bug

// ANCHOR: damping
fn damping(dt: f32) -> f32 {
    return 0.992;
}
// ANCHOR_END: damping
