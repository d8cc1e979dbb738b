// uses: common/index.wgsl

// ANCHOR: scan
var<workgroup> running: array<u32, WORKGROUP_SIZE>;

// Gives each lane the sum of its own value and all those before it.
fn workgroup_scan(lane: u32, value: u32) -> u32 {
    var sum = value;
    for (var reach = 1u; reach < WORKGROUP_SIZE; reach *= 2u) {
        running[lane] = sum;
        workgroupBarrier();
        if lane >= reach {
            sum += running[lane - reach];
        }
        workgroupBarrier();
    }
    return sum;
}
// ANCHOR_END: scan
