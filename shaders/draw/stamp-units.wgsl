// flags: read-only
// uses: draw/film.wgsl

// The counts for a unit of ink. A particle adds at most 1,024 to a pixel, so four million can share one.
fn stamp_units() -> f32 {
    return 1024.0 * max(film.radius * film.radius, 1.0);
}

// There is a plane of counters for each of red, green and blue.
fn stamp_plane() -> u32 {
    return film.pixels.x * film.pixels.y;
}
