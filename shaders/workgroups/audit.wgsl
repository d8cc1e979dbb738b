// uses: common/index.wgsl workgroups/census.wgsl workgroups/roll.wgsl

// Every particle below the count should have had one visit, and no other any.
@compute @workgroup_size(WORKGROUP_SIZE)
fn main(ids: Ids) {
    let index = invocation(ids);
    if index >= arrayLength(&visits) {
        return;
    }
    let times = atomicLoad(&visits[index]);
    if index >= roll.count {
        if times > 0u {
            atomicAdd(&census.trespassed, 1u);
        }
    } else if times == 0u {
        atomicAdd(&census.missed, 1u);
    } else if times > 1u {
        atomicAdd(&census.repeated, 1u);
    }
}
