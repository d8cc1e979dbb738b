// flags: read-only
// uses: draw/cover.wgsl draw/film.wgsl draw/shown.wgsl draw/develop.wgsl

@fragment
fn fragment(cover: Cover) -> @location(0) vec4f {
    let pixel = min(vec2u(cover.across * vec2f(film.pixels)), film.pixels - 1u);
    return vec4f(develop(shown(pixel)), 1.0);
}
