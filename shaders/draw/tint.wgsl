// flags: read-only
// uses: draw/film.wgsl

// Two inks, cool and warm: their mix picks a colour along the palette.
fn tint(ink: vec3f) -> vec3f {
    let amount = ink.x + ink.y;
    let along = 2.0 * ink.y / max(amount, 1e-6);
    let lower = mix(film.cool, film.middle, saturate(along));
    return amount * mix(lower, film.warm, saturate(along - 1.0));
}
