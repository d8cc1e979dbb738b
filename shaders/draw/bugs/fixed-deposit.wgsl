// flags: bug read-only
// uses: lib/draw.wgsl

// ANCHOR: deposit
fn deposit(ink: vec3f) -> vec3f {
    return ink * draw.exposure * 0.2;
}
// ANCHOR_END: deposit
