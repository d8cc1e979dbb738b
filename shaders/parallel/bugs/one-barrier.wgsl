// flags: bug
// uses: parallel/reduce.wgsl

// ANCHOR: sum
fn workgroup_sum(lane: u32, value: vec4f) -> vec4f {
    var sum = value;
    for (var reach = WORKGROUP_SIZE / 2u; reach > 0u; reach /= 2u) {
        tile[lane] = sum;
        workgroupBarrier();
        sum += tile[lane ^ reach];
    }
    return sum;
}
// ANCHOR_END: sum
