// uses: parallel/extent.wgsl parallel/workgroup-scan.wgsl parallel/exclusive.wgsl

// ANCHOR: kernel
@group(0) @binding(31) var<storage, read_write> values: array<u32>;
@group(0) @binding(32) var<storage, read_write> totals: array<u32>;

// Replaces each value with the sum of those before it in its workgroup, and notes the group's total.
@compute @workgroup_size(WORKGROUP_SIZE)
fn main(ids: Ids, @builtin(local_invocation_index) lane: u32) {
    let index = invocation(ids);
    var own = 0u;
    if index < extent {
        own = values[index];
    }
    let inclusive = workgroup_scan(lane, own);
    if index < extent {
        values[index] = sum_before(inclusive, own);
    }
    if lane == WORKGROUP_SIZE - 1u && index - lane < extent {
        totals[index / WORKGROUP_SIZE] = inclusive;
    }
}
// ANCHOR_END: kernel
