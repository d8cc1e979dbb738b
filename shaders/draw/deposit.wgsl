// flags: read-only
// uses: draw/film.wgsl draw/trail-alpha.wgsl

// ANCHOR: deposit
// A frame adds as large a share as the fade took away, so the total is the same at any rate.
fn deposit(ink: vec3f) -> vec3f {
    return ink * film.exposure * trail_alpha();
}
// ANCHOR_END: deposit
