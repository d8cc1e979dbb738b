// The first stage of a counting sort. A scan of `starts` is the second.
// uses: lib/common.wgsl parallel/sort-items.wgsl

// ANCHOR: kernel
@group(0) @binding(31) var<storage, read_write> starts: array<atomic<u32>>;
@group(0) @binding(32) var<storage, read_write> ranks: array<u32>;

// Counts each key. What the counter held before is this item's place among those with its key.
@compute @workgroup_size(WORKGROUP_SIZE)
fn main(ids: Ids) {
    let index = invocation(ids);
    if index < extent {
        ranks[index] = atomicAdd(&starts[key_of(index)], 1u);
    }
}
// ANCHOR_END: kernel
