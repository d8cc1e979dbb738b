// uses: draw/film.wgsl

// The square is stretched over the canvas, leaving room for a sprite at its edge.
fn on_screen(position: vec2f) -> vec2f {
    let middle = vec2f(film.pixels) / 2.0;
    return middle + position * vec2f(1.0, -1.0) * (middle - film.radius);
}
