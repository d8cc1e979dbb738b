// flags: read-only

// Shows a program's texture: a kernel copies it to the light, which the composite leaves as it is.

@group(0) @binding(0) var image: texture_2d<f32>;
@group(0) @binding(1) var next_light: texture_storage_2d<rgba16float, write>;

// The image keeps its shape, and is as large as fits.
fn texel_at(pixel: vec2u) -> vec4f {
    let texels = vec2f(textureDimensions(image));
    let pixels = vec2f(textureDimensions(next_light));
    let zoom = min(pixels.x / texels.x, pixels.y / texels.y);
    let place = (vec2f(pixel) + 0.5 - pixels / 2.0) / zoom + texels / 2.0;
    if any(place < vec2f(0.0)) || any(place >= texels) {
        return vec4f(0.0);
    }
    return saturate(textureLoad(image, vec2u(place), 0));
}

@compute @workgroup_size(8, 8)
fn copy_colour(@builtin(global_invocation_id) id: vec3u) {
    if all(id.xy < textureDimensions(next_light)) {
        textureStore(next_light, id.xy, texel_at(id.xy));
    }
}

@compute @workgroup_size(8, 8)
fn copy_grey(@builtin(global_invocation_id) id: vec3u) {
    if all(id.xy < textureDimensions(next_light)) {
        textureStore(next_light, id.xy, texel_at(id.xy).rrra);
    }
}

fn tone_map(ink: vec3f) -> vec3f {
    return ink;
}
