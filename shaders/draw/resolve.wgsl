// Turns what a kernel has counted into light. One visit to each pixel fades the trails, adds
// this frame's ink and empties the counters.
// flags: read-only
// uses: lib/draw.wgsl draw/fade.wgsl draw/stamp.wgsl

@group(0) @binding(12) var next_light: texture_storage_2d<rgba16float, write>;
// No longer atomics, since each pixel has one invocation.
@group(0) @binding(13) var<storage, read_write> splats: array<vec2u>;
@group(0) @binding(15) var<storage, read_write> stamps: array<u32>;

@compute @workgroup_size(32, 4)
fn resolve_splats(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= draw.pixels) {
        return;
    }
    let pixel = id.y * draw.pixels.x + id.x;
    let ink = vec3f(vec2f(splats[pixel]) / SPLAT_UNITS, 0.0);
    splats[pixel] = vec2u(0u);
    store_light(id.xy, ink);
}

@compute @workgroup_size(32, 4)
fn resolve_stamps(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= draw.pixels) {
        return;
    }
    let pixel = id.y * draw.pixels.x + id.x;
    var ink: vec3f;
    for (var channel = 0u; channel < 3u; channel++) {
        ink[channel] = f32(stamps[channel * stamp_plane() + pixel]);
        stamps[channel * stamp_plane() + pixel] = 0u;
    }
    store_light(id.xy, ink / stamp_units());
}

const LARGEST_F16 = 65504.0;

fn store_light(pixel: vec2u, ink: vec3f) {
    let light = faded(pixel) + deposit(ink);
    textureStore(next_light, pixel, vec4f(min(light, vec3f(LARGEST_F16)), 1.0));
}
