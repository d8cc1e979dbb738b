// flags: read-only

override WORKGROUP_SIZE: u32 = 64;

// ANCHOR: ids
struct Ids {
    @builtin(global_invocation_id) global: vec3u,
    @builtin(num_workgroups) groups: vec3u,
}

// Numbers the invocations row by row. A dispatch that is not folded has only row 0.
fn invocation(ids: Ids) -> u32 {
    return ids.global.x + ids.global.y * ids.groups.x * WORKGROUP_SIZE;
}
// ANCHOR_END: ids
