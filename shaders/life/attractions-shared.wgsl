// uses: common/index.wgsl

@group(0) @binding(2) var<storage, read> attractions: array<f32, 36>;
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
