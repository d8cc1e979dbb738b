// The last pass: it tone maps the light onto the canvas.
// flags: read-only
// uses: lib/draw.wgsl lib/fullscreen.wgsl

@group(0) @binding(12) var light: texture_2d<f32>;

fn light_at(pixel: vec2u) -> vec3f {
    return textureLoad(light, pixel, 0).rgb;
}

// A system with more layers replaces this.
fn shown(pixel: vec2u) -> vec3f {
    return light_at(pixel);
}

// Two inks, cool and warm: their mix picks a colour along the palette.
fn tint(ink: vec3f) -> vec3f {
    let amount = ink.x + ink.y;
    let along = 2.0 * ink.y / max(amount, 1e-6);
    let lower = mix(draw.cool, draw.middle, saturate(along));
    return amount * mix(lower, draw.warm, saturate(along - 1.0));
}

// ANCHOR: tone_map
const BACKGROUND = vec3f(5, 7, 13) / 255;

// Light has no upper limit and a screen has, so bright light is squeezed towards white.
fn tone_map(ink: vec3f) -> vec3f {
    let colour = tint(ink);
    let peak = max(colour.r, max(colour.g, colour.b));
    let whitened = mix(colour, vec3f(peak), peak / (peak + 9.0));
    let squeezed = whitened / sqrt(1.0 + peak * peak);
    // A screen's values are not proportional to light: dim ones need lifting.
    return mix(BACKGROUND, vec3f(1.0), pow(squeezed + 1e-9, vec3f(0.72)));
}
// ANCHOR_END: tone_map

@fragment
fn composite(cover: Cover) -> @location(0) vec4f {
    let pixel = min(vec2u(cover.across * vec2f(draw.pixels)), draw.pixels - 1u);
    return vec4f(tone_map(shown(pixel)), 1.0);
}

// The same as a kernel, so that a splatted frame needs no render pass at all.
// A storage texture's format is part of its type, so there is one for each kind of canvas.
@group(0) @binding(19) var rgba_canvas: texture_storage_2d<rgba8unorm, write>;
@group(0) @binding(19) var bgra_canvas: texture_storage_2d<bgra8unorm, write>;

@compute @workgroup_size(32, 4)
fn composite_rgba(@builtin(global_invocation_id) id: vec3u) {
    if all(id.xy < draw.pixels) {
        textureStore(rgba_canvas, id.xy, vec4f(tone_map(shown(id.xy)), 1.0));
    }
}

@compute @workgroup_size(32, 4)
fn composite_bgra(@builtin(global_invocation_id) id: vec3u) {
    if all(id.xy < draw.pixels) {
        textureStore(bgra_canvas, id.xy, vec4f(tone_map(shown(id.xy)), 1.0));
    }
}
