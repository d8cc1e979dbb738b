// uses: lib/common.wgsl flow/uniforms.wgsl

// ANCHOR: kernel
// The least that any step must do: read each record and write it back, as one 16-byte vector.
@group(0) @binding(1) var<storage, read_write> particles: array<vec4f>;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(ids: Ids) {
    let index = invocation(ids);
    if index < chunk.length {
        particles[index] = particles[index].zwxy;
    }
}
// ANCHOR_END: kernel
