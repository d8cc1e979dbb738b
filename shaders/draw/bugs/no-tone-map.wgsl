// flags: bug read-only

// ANCHOR: tone_map
// Whatever was added up goes straight to the screen.
fn tone_map(ink: vec3f) -> vec3f {
    return pow(saturate(ink) + 1e-9, vec3f(0.72));
}
// ANCHOR_END: tone_map
