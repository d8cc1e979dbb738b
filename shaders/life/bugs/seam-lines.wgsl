// flags: bug
// uses: life/world.wgsl

// ANCHOR: apart
fn apart_on_screen(a: vec2f, b: vec2f) -> f32 {
    return length(shortest_offset(a, b));
}
// ANCHOR_END: apart
