// flags: read-only

@group(0) @binding(19) var rgba_canvas: texture_storage_2d<rgba8unorm, write>;

fn put_on_canvas(pixel: vec2u, colour: vec4f) {
    textureStore(rgba_canvas, pixel, colour);
}
