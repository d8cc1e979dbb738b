// flags: read-only
// uses: draw/film.wgsl draw/shown.wgsl draw/develop.wgsl draw/canvas.wgsl

// The composite as a kernel, so that a splatted frame needs no render pass at all.
@compute @workgroup_size(32, 4)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if all(id.xy < film.pixels) {
        put_on_canvas(id.xy, vec4f(develop(shown(id.xy)), 1.0));
    }
}
