// flags: bug
// uses: races/count.wgsl

// ANCHOR: kernel
@group(0) @binding(20) var<storage, read_write> counter: u32;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(ids: Ids) {
    if invocation(ids) < extent {
        counter += 1u;
    }
}
// ANCHOR_END: kernel
