// The last stage of a counting sort.
// uses: lib/common.wgsl parallel/sort-items.wgsl

@group(0) @binding(31) var<storage, read> starts: array<u32>;
@group(0) @binding(32) var<storage, read> ranks: array<u32>;

// ANCHOR: kernel
// A scan has turned each key's count into the slot where that key starts.
@compute @workgroup_size(WORKGROUP_SIZE)
fn main(ids: Ids) {
    let index = invocation(ids);
    if index < extent {
        put(index, starts[key_of(index)] + ranks[index]);
    }
}
// ANCHOR_END: kernel
