// uses: parallel/extent.wgsl

@group(0) @binding(31) var<storage, read_write> values: array<u32>;
@group(0) @binding(32) var<storage, read> totals: array<u32>;

// ANCHOR: kernel
// By now the totals have been scanned too, so each is the sum of all the groups before its own.
@compute @workgroup_size(WORKGROUP_SIZE)
fn main(ids: Ids) {
    let index = invocation(ids);
    if index < extent {
        values[index] += totals[index / WORKGROUP_SIZE];
    }
}
// ANCHOR_END: kernel
