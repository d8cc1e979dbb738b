// flags: bug
// uses: parallel/reduce.wgsl

// ANCHOR: kernel
@compute @workgroup_size(WORKGROUP_SIZE)
fn main(ids: Ids, @builtin(local_invocation_index) lane: u32) {
    let index = invocation(ids);
    if index >= extent {
        return;
    }
    let sum = workgroup_sum(lane, term(index));
    if lane == 0u {
        sums[index / WORKGROUP_SIZE] = sum;
    }
}
// ANCHOR_END: kernel
