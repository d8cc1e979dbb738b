// flags: bug
// uses: parallel/reduce.wgsl

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(ids: Ids, @builtin(local_invocation_index) lane: u32) {
    let index = invocation(ids);
    var value = vec4f(0.0);
    if index < extent {
        value = term(index);
    }
    // ANCHOR: kernel
    var sum = workgroup_sum(lane, value);
    if lane == 0u && index < extent {
        sums[index / WORKGROUP_SIZE] = sum;
    }
    // Hoping to save the second dispatch.
    storageBarrier();
    if index == 0u {
        for (var group = 1u; group < arrayLength(&sums); group++) {
            sum += sums[group];
        }
        sums[0] = sum;
    }
    // ANCHOR_END: kernel
}
