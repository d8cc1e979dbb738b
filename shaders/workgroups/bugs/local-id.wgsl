// flags: bug read-only

// ANCHOR: ids
struct Ids {
    @builtin(local_invocation_id) local: vec3u,
}

fn invocation(ids: Ids) -> u32 {
    return ids.local.x;
}
// ANCHOR_END: ids
