// flags: bug read-only
// uses: draw/film.wgsl

// ANCHOR: deposit
fn deposit(ink: vec3f) -> vec3f {
    return ink * film.exposure * 0.2;
}
// ANCHOR_END: deposit
