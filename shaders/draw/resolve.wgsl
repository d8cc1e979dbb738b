// uses: draw/faded.wgsl draw/deposit.wgsl draw/splat-units.wgsl

@group(0) @binding(12) var next_light: texture_storage_2d<rgba16float, write>;
@group(0) @binding(13) var<storage, read_write> splats: array<vec2u>;

const LARGEST_F16 = 65504.0;

// Fades the trails, adds this frame's splats and empties the counters, in one visit to each pixel.
@compute @workgroup_size(32, 4)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= film.pixels) {
        return;
    }
    let index = id.y * film.pixels.x + id.x;
    let ink = vec3f(vec2f(splats[index]) / SPLAT_UNITS, 0.0);
    splats[index] = vec2u(0u);
    let light = faded(id.xy) + deposit(ink);
    textureStore(next_light, id.xy, vec4f(min(light, vec3f(LARGEST_F16)), 1.0));
}
