// flags: bug
// uses: workgroups/counted.wgsl

// ANCHOR: kernel
@compute @workgroup_size(WORKGROUP_SIZE)
fn main(ids: Ids) {
    atomicAdd(&census.invocations, 1u);
    let index = invocation(ids);
    atomicAdd(&visits[index], 1u);
    particles[index] = advance(particles[index], params);
}
// ANCHOR_END: kernel
