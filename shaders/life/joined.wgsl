// uses: life/world.wgsl

// ANCHOR: apart
// The straight distance on the screen, so two particles on opposite edges are far apart.
fn apart_on_screen(a: vec2f, b: vec2f) -> f32 {
    return distance(a, b);
}
// ANCHOR_END: apart
