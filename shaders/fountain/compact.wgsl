// Copies each survivor to the slot that the scan has found for it.
// uses: lib/common.wgsl fountain/record.wgsl fountain/state.wgsl

@group(0) @binding(1) var<storage, read> before: array<Droplet>;
@group(0) @binding(2) var<storage, read_write> after: array<Droplet>;

// ANCHOR: kernel
@compute @workgroup_size(WORKGROUP_SIZE)
fn main(ids: Ids) {
    let index = invocation(ids);
    if index >= alive {
        return;
    }
    var droplet = before[index];
    droplet.frame = spray.frame;
    if droplet.age < droplet.lifetime && offsets[index] < arrayLength(&after) {
        after[offsets[index]] = droplet;
    }
}
// ANCHOR_END: kernel
