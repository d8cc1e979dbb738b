// flags: read-only
// uses: common/angle.wgsl common/hash.wgsl draw/film.wgsl draw/splat-units.wgsl draw/add-ink.wgsl

// ANCHOR: splat
// Draws a particle from a compute shader, by adding to the pixel that it is over.
fn splat(index: u32, spot: Mark) {
    // Written so that a NaN fails the test too.
    if !(all(spot.centre >= vec2f(0.0)) && all(spot.centre < vec2f(film.pixels))) {
        return;
    }
    let pixel = vec2u(spot.centre);
    // One add costs half as much as two, so all the ink goes to one counter.
    // Over many particles the shares come out right.
    let amount = spot.ink.x + spot.ink.y;
    let warm = u32(fraction(index * GOLDEN_TURN) * amount < spot.ink.y);
    let counter = 2u * (pixel.y * film.pixels.x + pixel.x) + warm;
    add_ink(counter, u32(amount * SPLAT_UNITS + 0.5));
}
// ANCHOR_END: splat
