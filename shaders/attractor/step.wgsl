// uses: attractor/physics.wgsl

// ANCHOR: kernel
// ANCHOR: bindings
@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read_write> particles: array<Particle>;
// ANCHOR_END: bindings

override WORKGROUP_SIZE: u32 = 64;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
    // id.y is 0 until a dispatch is so long that it folds into rows.
    let index = id.x + id.y * groups.x * WORKGROUP_SIZE;
    if index >= params.count {
        return;
    }
    particles[index] = advance(particles[index], params);
}
// ANCHOR_END: kernel
