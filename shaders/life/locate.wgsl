// uses: lib/common.wgsl life/world.wgsl inspect/follow.wgsl

@group(0) @binding(4) var<storage, read> sorted: array<Neighbour>;

// For the inspector. Invocations take the particles in order of cell,
// so one must look to know which has which.
@compute @workgroup_size(WORKGROUP_SIZE)
fn main(ids: Ids) {
    let slot = invocation(ids);
    if slot < world.count && sorted[slot].id == atomicLoad(&followed.index) {
        followed.invocation = slot;
    }
}
