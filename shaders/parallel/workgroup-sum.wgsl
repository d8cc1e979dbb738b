// uses: common/index.wgsl

// ANCHOR: sum
var<workgroup> tile: array<vec4f, WORKGROUP_SIZE>;

// Gives every lane the sum of all the lanes' values. The workgroup size must be a power of two.
fn workgroup_sum(lane: u32, value: vec4f) -> vec4f {
    var sum = value;
    for (var reach = WORKGROUP_SIZE / 2u; reach > 0u; reach /= 2u) {
        tile[lane] = sum;
        workgroupBarrier(); // Everyone has written.
        sum += tile[lane ^ reach];
        workgroupBarrier(); // Everyone has read.
    }
    return sum;
}
// ANCHOR_END: sum
