// uses: flow/update.wgsl common/index.wgsl

// ANCHOR: kernel
@compute @workgroup_size(WORKGROUP_SIZE)
fn main(ids: Ids) {
    let index = cohort_member(invocation(ids));
    if index != NOBODY {
        update(index);
    }
}
// ANCHOR_END: kernel
