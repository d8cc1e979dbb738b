// flags: read-only
// uses: draw/composite.wgsl

@group(0) @binding(20) var<storage, read_write> row_light: array<f32>;

// The mean light in each row of the picture.
@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let size = textureDimensions(light);
    if id.x >= size.y {
        return;
    }
    var total = 0.0;
    for (var x = 0u; x < size.x; x++) {
        total += dot(light_at(vec2u(x, id.x)), vec3f(1.0));
    }
    row_light[id.x] = total / f32(size.x);
}
