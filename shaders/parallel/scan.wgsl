// An exclusive prefix sum of any length: `main` on the way up, then `carry` on the way down.
// uses: lib/common.wgsl

// How many items this dispatch works on. It need not be a multiple of anything.
@group(0) @binding(30) var<uniform> extent: u32;

// ANCHOR: scan
var<workgroup> running: array<u32, WORKGROUP_SIZE>;

// Gives each lane the sum of its own value and all those before it.
fn workgroup_scan(lane: u32, value: u32) -> u32 {
    var sum = value;
    for (var reach = 1u; reach < WORKGROUP_SIZE; reach *= 2u) {
        running[lane] = sum;
        workgroupBarrier();
        if lane >= reach {
            sum += running[lane - reach];
        }
        workgroupBarrier();
    }
    return sum;
}
// ANCHOR_END: scan

// ANCHOR: before
fn sum_before(inclusive: u32, own: u32) -> u32 {
    return inclusive - own;
}
// ANCHOR_END: before

// ANCHOR: kernel
@group(0) @binding(31) var<storage, read_write> values: array<u32>;
@group(0) @binding(32) var<storage, read_write> totals: array<u32>;

// Replaces each value with the sum of those before it in its workgroup, and notes their total.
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

// ANCHOR: carry
// By now the totals have been scanned too, so each is the sum of all the groups before its own.
@compute @workgroup_size(WORKGROUP_SIZE)
fn carry(ids: Ids) {
    let index = invocation(ids);
    if index < extent {
        values[index] += totals[index / WORKGROUP_SIZE];
    }
}
// ANCHOR_END: carry
