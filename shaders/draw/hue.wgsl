// flags: read-only
// uses: common/angle.wgsl

// A colour from a wheel that repeats each turn, for telling groups apart.
fn hue(turns: f32) -> vec3f {
    let waves = vec3f(heading(turns + 0.42).x, heading(turns + 0.12).x, heading(turns - 0.08).x);
    let lifted = 0.56 + 0.44 * waves;
    return lifted * lifted;
}
