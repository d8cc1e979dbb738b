// Whether a browser accepts each kernel's barriers.
@group(0) @binding(0) var<storage, read_write> data: array<u32>;
@group(0) @binding(1) var<storage> input: array<u32>;
@group(0) @binding(2) var<uniform> count: u32;
var<workgroup> tile: array<u32, 64>;
var<private> own: u32;
fn sync() { workgroupBarrier(); }
fn sync_if(wanted: bool) { if wanted { workgroupBarrier(); } }
fn synced() -> bool { storageBarrier(); return true; }
fn twice(value: u32) -> u32 { return 2 * value; }
fn put(place: ptr<function, u32>, value: u32) { *place = value; }
fn sync_on(place: ptr<function, u32>) { if *place > 0 { workgroupBarrier(); } }

//// accepted: after a branch rejoins
@compute @workgroup_size(64)
fn main(@builtin(local_invocation_index) lane: u32, @builtin(workgroup_id) group: vec3u) { if lane > 0 { data[lane] = 1; } sync(); }

//// refused: in a branch on the lane
@compute @workgroup_size(64)
fn main(@builtin(local_invocation_index) lane: u32, @builtin(workgroup_id) group: vec3u) { if lane < 64 { sync(); } }

//// refused: after an early return
@compute @workgroup_size(64)
fn main(@builtin(local_invocation_index) lane: u32, @builtin(workgroup_id) group: vec3u) { if lane > 70 { return; } sync(); }

//// accepted: after a whole workgroup returns
@compute @workgroup_size(64)
fn main(@builtin(local_invocation_index) lane: u32, @builtin(workgroup_id) group: vec3u) { if group.x > count { return; } sync(); }

//// accepted: a read-only buffer and a length
@compute @workgroup_size(64)
fn main(@builtin(local_invocation_index) lane: u32, @builtin(workgroup_id) group: vec3u) { if input[group.x] > arrayLength(&data) { sync(); } }

//// refused: a read-only buffer at the lane
@compute @workgroup_size(64)
fn main(@builtin(local_invocation_index) lane: u32, @builtin(workgroup_id) group: vec3u) { if input[lane] > 0 { sync(); } }

//// refused: a writable buffer
@compute @workgroup_size(64)
fn main(@builtin(local_invocation_index) lane: u32, @builtin(workgroup_id) group: vec3u) { if data[0] > 0 { sync(); } }

//// refused: workgroup memory
@compute @workgroup_size(64)
fn main(@builtin(local_invocation_index) lane: u32, @builtin(workgroup_id) group: vec3u) { if tile[0] > 0 { sync(); } }

//// refused: a private variable
@compute @workgroup_size(64)
fn main(@builtin(local_invocation_index) lane: u32, @builtin(workgroup_id) group: vec3u) { if own > 0 { sync(); } }

//// accepted: a uniform load
@compute @workgroup_size(64)
fn main(@builtin(local_invocation_index) lane: u32, @builtin(workgroup_id) group: vec3u) { if workgroupUniformLoad(&tile[count]) > 0 { sync(); } }

//// refused: a uniform load at the lane
@compute @workgroup_size(64)
fn main(@builtin(local_invocation_index) lane: u32, @builtin(workgroup_id) group: vec3u) { _ = workgroupUniformLoad(&tile[lane]); }

//// accepted: a variable that is overwritten
@compute @workgroup_size(64)
fn main(@builtin(local_invocation_index) lane: u32, @builtin(workgroup_id) group: vec3u) { var a = lane; a = 1; if a > 0 { sync(); } }

//// refused: a variable that is partly overwritten
@compute @workgroup_size(64)
fn main(@builtin(local_invocation_index) lane: u32, @builtin(workgroup_id) group: vec3u) { var a = vec2(lane); a.x = 1; if a.x > 0 { sync(); } }

//// refused: a variable that is set in a branch
@compute @workgroup_size(64)
fn main(@builtin(local_invocation_index) lane: u32, @builtin(workgroup_id) group: vec3u) { var a = 0; if lane > 0 { a = 1; } if a > 0 { sync(); } }

//// refused: a variable from the round before
@compute @workgroup_size(64)
fn main(@builtin(local_invocation_index) lane: u32, @builtin(workgroup_id) group: vec3u) { var a = 0u; for (var i = 0; i < 4; i++) { if a > 0 { sync(); } a = lane; } }

//// accepted: a variable declared afresh each round
@compute @workgroup_size(64)
fn main(@builtin(local_invocation_index) lane: u32, @builtin(workgroup_id) group: vec3u) { for (var i = 0; i < 4; i++) { var a: u32; if a > 0 { sync(); } a = lane; } }

//// refused: before a break on the lane
@compute @workgroup_size(64)
fn main(@builtin(local_invocation_index) lane: u32, @builtin(workgroup_id) group: vec3u) { loop { sync(); if lane > 0 { break; } } }

//// refused: before a break if on the lane
@compute @workgroup_size(64)
fn main(@builtin(local_invocation_index) lane: u32, @builtin(workgroup_id) group: vec3u) { loop { sync(); continuing { break if lane > 0; } } }

//// refused: after a continue on the lane
@compute @workgroup_size(64)
fn main(@builtin(local_invocation_index) lane: u32, @builtin(workgroup_id) group: vec3u) { for (var i = 0; i < 4; i++) { if lane > 0 { continue; } sync(); } }

//// accepted: after a loop on the lane
@compute @workgroup_size(64)
fn main(@builtin(local_invocation_index) lane: u32, @builtin(workgroup_id) group: vec3u) { for (var i = 0u; i < lane; i++) {} sync(); }

//// refused: after a loop that may return
@compute @workgroup_size(64)
fn main(@builtin(local_invocation_index) lane: u32, @builtin(workgroup_id) group: vec3u) { for (var i = 0u; i < 4; i++) { if i == lane { return; } } sync(); }

//// accepted: after a switch on the lane
@compute @workgroup_size(64)
fn main(@builtin(local_invocation_index) lane: u32, @builtin(workgroup_id) group: vec3u) { switch lane { case 0, 1 { break; } default {} } sync(); }

//// refused: in a switch on the lane
@compute @workgroup_size(64)
fn main(@builtin(local_invocation_index) lane: u32, @builtin(workgroup_id) group: vec3u) { switch lane { default { sync(); } } }

//// refused: behind a short circuit
@compute @workgroup_size(64)
fn main(@builtin(local_invocation_index) lane: u32, @builtin(workgroup_id) group: vec3u) { _ = lane > 0 && synced(); }

//// accepted: before a short circuit
@compute @workgroup_size(64)
fn main(@builtin(local_invocation_index) lane: u32, @builtin(workgroup_id) group: vec3u) { _ = synced() && lane > 0; }

//// accepted: a uniform argument
@compute @workgroup_size(64)
fn main(@builtin(local_invocation_index) lane: u32, @builtin(workgroup_id) group: vec3u) { sync_if(twice(count) > 0); }

//// refused: a varying argument
@compute @workgroup_size(64)
fn main(@builtin(local_invocation_index) lane: u32, @builtin(workgroup_id) group: vec3u) { sync_if(twice(lane) > 0); }

//// refused: set through a pointer
@compute @workgroup_size(64)
fn main(@builtin(local_invocation_index) lane: u32, @builtin(workgroup_id) group: vec3u) { var a = 0u; put(&a, lane); sync_on(&a); }

//// accepted: cleared through a pointer
@compute @workgroup_size(64)
fn main(@builtin(local_invocation_index) lane: u32, @builtin(workgroup_id) group: vec3u) { var a = lane; put(&a, 1); sync_on(&a); }

//// refused: the result of an atomic
var<workgroup> ticket: atomic<u32>;
@compute @workgroup_size(64)
fn main(@builtin(local_invocation_index) lane: u32, @builtin(workgroup_id) group: vec3u) { if atomicAdd(&ticket, 1) > 0 { sync(); } }

//// refused: one member of a struct of inputs
struct Ids { @builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32 }
@compute @workgroup_size(64) fn main(my: Ids) { if my.group.x > 0 { sync(); } }

//// refused: in a function that nothing calls
fn spare() { if own > 0 { sync(); } }
@compute @workgroup_size(64)
fn main(@builtin(local_invocation_index) lane: u32, @builtin(workgroup_id) group: vec3u) { sync(); }

//// accepted: a pointer into workgroup memory
fn share(cell: ptr<workgroup, u32>) -> u32 { return workgroupUniformLoad(cell); }
@compute @workgroup_size(64)
fn main(@builtin(local_invocation_index) lane: u32, @builtin(workgroup_id) group: vec3u) { sync_if(share(&tile[1]) > 0); }

//// refused: a varying pointer into workgroup memory
fn share(cell: ptr<workgroup, u32>) -> u32 { return workgroupUniformLoad(cell); }
@compute @workgroup_size(64)
fn main(@builtin(local_invocation_index) lane: u32, @builtin(workgroup_id) group: vec3u) { _ = share(&tile[lane]); }

//// accepted: a length through a pointer
fn size(words: ptr<storage, array<u32>, read_write>) -> u32 { return arrayLength(words); }
@compute @workgroup_size(64)
fn main(@builtin(local_invocation_index) lane: u32, @builtin(workgroup_id) group: vec3u) { sync_if(size(&data) > 0); }

//// accepted: a for that never goes round
@compute @workgroup_size(64)
fn main(@builtin(local_invocation_index) lane: u32, @builtin(workgroup_id) group: vec3u) { for (; synced() && lane > 0;) { break; } }

//// refused: a while that never goes round
@compute @workgroup_size(64)
fn main(@builtin(local_invocation_index) lane: u32, @builtin(workgroup_id) group: vec3u) { while synced() && lane > 0 { break; } }
