// ANCHOR: damping
fn damping(dt: f32) -> f32 {
    return pow(0.992, 60.0 * dt);
}
// ANCHOR_END: damping
