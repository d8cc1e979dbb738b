// Canvas 2D has no shaders at all, so the interpreter runs the bloom and the composite as kernels.
// It has no textures either, so the functions that would read one are replaced.
// flags: read-only
// uses: lib/draw.wgsl draw/composite.wgsl draw/bloom.wgsl

@group(0) @binding(12) var<storage, read> light: array<vec3f>;

fn light_at(pixel: vec2u) -> vec3f {
    return light[pixel.y * draw.pixels.x + pixel.x];
}

@group(0) @binding(11) var<storage, read> previous_light: array<vec3f>;

fn faded(pixel: vec2u) -> vec3f {
    return previous_light[pixel.y * draw.pixels.x + pixel.x] * (1.0 - trail_alpha());
}

@group(0) @binding(13) var<storage, read> source_size: vec2i;
@group(0) @binding(17) var<storage, read> source: array<vec3f>;

fn source_at(texel: vec2i) -> vec3f {
    let inside = clamp(texel, vec2i(0), source_size - 1);
    return source[inside.y * source_size.x + inside.x];
}

// What a sampler does: it mixes the four nearest texels.
fn bloom_at(pixel: vec2u) -> vec3f {
    let place = (vec2f(pixel) + 0.5) / 4.0 - 0.5;
    let corner = vec2i(floor(place));
    let share = fract(place);
    let above = mix(source_at(corner), source_at(corner + vec2i(1, 0)), share.x);
    let below = mix(source_at(corner + vec2i(0, 1)), source_at(corner + vec2i(1, 1)), share.x);
    return mix(above, below, share.y);
}

// 0 reduces, 1 blurs across and 2 blurs down.
@group(0) @binding(14) var<storage, read> bloom_pass: u32;
@group(0) @binding(15) var<storage, read_write> filtered: array<vec4f>;

@compute @workgroup_size(64)
fn run_bloom_pass(@builtin(global_invocation_id) id: vec3u) {
    let width = (draw.pixels.x + 3u) / 4u;
    if id.x >= width {
        return;
    }
    let texel = vec2f(id.xy);
    if bloom_pass == 0u {
        filtered[id.y * width + id.x] = average(texel);
    } else {
        let direction = select(vec2i(0, 1), vec2i(1, 0), bloom_pass == 1u);
        filtered[id.y * width + id.x] = blur(texel, direction);
    }
}

@group(0) @binding(19) var<storage, read_write> canvas: array<u32>;

@compute @workgroup_size(128)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if id.x < draw.pixels.x {
        canvas[id.y * draw.pixels.x + id.x] = pack4x8unorm(vec4f(tone_map(shown(id.xy)), 1.0));
    }
}
