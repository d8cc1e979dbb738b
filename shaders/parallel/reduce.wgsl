// uses: parallel/extent.wgsl parallel/term.wgsl parallel/workgroup-sum.wgsl

// ANCHOR: kernel
@group(0) @binding(32) var<storage, read_write> sums: array<vec4f>;

// One sum for each workgroup. Another dispatch adds those up in turn.
@compute @workgroup_size(WORKGROUP_SIZE)
fn main(ids: Ids, @builtin(local_invocation_index) lane: u32) {
    let index = invocation(ids);
    var value = vec4f(0.0);
    if index < extent {
        value = term(index);
    }
    let sum = workgroup_sum(lane, value);
    if lane == 0u && index < extent {
        sums[index / WORKGROUP_SIZE] = sum;
    }
}
// ANCHOR_END: kernel
