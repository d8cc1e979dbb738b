// flags: read-only
// uses: draw/tint.wgsl

// ANCHOR: develop
const BACKGROUND = vec3f(5, 7, 13) / 255;

// Light has no upper limit and a screen has, so bright light is squeezed towards white.
fn develop(ink: vec3f) -> vec3f {
    let colour = tint(ink);
    let peak = max(colour.r, max(colour.g, colour.b));
    let whitened = mix(colour, vec3f(peak), peak / (peak + 9.0));
    let squeezed = whitened / sqrt(1.0 + peak * peak);
    // A screen's values are not proportional to light: dim ones need lifting.
    return mix(BACKGROUND, vec3f(1.0), pow(squeezed + 1e-9, vec3f(0.72)));
}
// ANCHOR_END: develop
