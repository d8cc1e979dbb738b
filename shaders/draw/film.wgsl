// flags: read-only

// What every drawing pass needs to know about the picture.
struct DrawParams {
    pixels: vec2u,
    // Pixels in one unit of the particles' world.
    scale: f32,
    // A typical particle's radius, in pixels.
    radius: f32,
    // The light that one particle gives, chosen so that dense and sparse fields are both readable.
    exposure: f32,
    cool: vec3f,
    middle: vec3f,
    warm: vec3f,
}

@group(0) @binding(10) var<uniform> film: DrawParams;

// How one particle appears. Ink is three amounts that add up; `tint` turns the sum into a colour.
struct Mark {
    centre: vec2f,
    radius: f32,
    ink: vec3f,
}

// For a world whose origin is the middle of the picture, with y upwards.
fn centred(position: vec2f) -> vec2f {
    return vec2f(film.pixels) / 2.0 + position * vec2f(1.0, -1.0) * film.scale;
}

fn clip_position(pixel: vec2f) -> vec4f {
    return vec4f((pixel / vec2f(film.pixels) * 2.0 - 1.0) * vec2f(1.0, -1.0), 0.0, 1.0);
}
