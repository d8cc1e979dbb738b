// Keeps a copy of the attractions in workgroup memory.
// uses: lib/common.wgsl life/physics.wgsl

var<workgroup> nearby: array<f32, 36>;

fn attraction(own: u32, other: u32) -> f32 {
    return nearby[own * 6u + other];
}

fn fetch_attractions(lane: u32) {
    for (var at = lane; at < 36u; at += WORKGROUP_SIZE) {
        nearby[at] = attractions[at];
    }
    workgroupBarrier();
}
