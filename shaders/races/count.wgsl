// Every invocation adds one to the same counter.
// uses: lib/common.wgsl

// How many items this dispatch works on. It need not be a multiple of anything.
@group(0) @binding(30) var<uniform> extent: u32;

// ANCHOR: kernel
@group(0) @binding(20) var<storage, read_write> counter: atomic<u32>;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(ids: Ids) {
    if invocation(ids) < extent {
        atomicAdd(&counter, 1u);
    }
}
// ANCHOR_END: kernel
