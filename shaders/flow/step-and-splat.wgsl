// uses: flow/update.wgsl common/index.wgsl draw/mark.wgsl draw/splat.wgsl

// ANCHOR: kernel
// The particle is drawn while it is still in a register: memory is read once and written once.
@compute @workgroup_size(WORKGROUP_SIZE)
fn main(ids: Ids) {
    let index = cohort_member(invocation(ids));
    if index == NOBODY {
        return;
    }
    let particle = update(index);
    if index < command.active_count {
        splat(index, mark(index - chunk.base, particle));
    }
}
// ANCHOR_END: kernel
