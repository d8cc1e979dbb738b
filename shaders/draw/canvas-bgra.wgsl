// flags: read-only

@group(0) @binding(19) var bgra_canvas: texture_storage_2d<bgra8unorm, write>;

fn put_on_canvas(pixel: vec2u, colour: vec4f) {
    textureStore(bgra_canvas, pixel, colour);
}
