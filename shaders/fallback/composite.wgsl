// uses: draw/film.wgsl draw/shown.wgsl draw/develop.wgsl

@group(0) @binding(15) var<storage, read_write> developed: array<u32>;

// Canvas 2D has no shaders at all, so the interpreter develops the picture too.
@compute @workgroup_size(128)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if id.x < film.pixels.x {
        developed[id.y * film.pixels.x + id.x] = pack4x8unorm(vec4f(develop(shown(id.xy)), 1.0));
    }
}
