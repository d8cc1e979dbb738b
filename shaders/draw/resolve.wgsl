// flags: read-only
// uses: draw/faded.wgsl draw/deposit.wgsl draw/take-ink.wgsl

@group(0) @binding(12) var next_light: texture_storage_2d<rgba16float, write>;

const LARGEST_F16 = 65504.0;

// Fades the trails, adds this frame's splats and empties the counters, in one visit to each pixel.
@compute @workgroup_size(32, 4)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= film.pixels) {
        return;
    }
    let ink = take_ink(id.y * film.pixels.x + id.x);
    let light = faded(id.xy) + deposit(ink);
    textureStore(next_light, id.xy, vec4f(min(light, vec3f(LARGEST_F16)), 1.0));
}
