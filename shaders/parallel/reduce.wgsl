// Adds up an array of any length, a level at a time.
// uses: lib/common.wgsl

// How many items this dispatch works on. It need not be a multiple of anything.
@group(0) @binding(30) var<uniform> extent: u32;

@group(0) @binding(31) var<storage, read> terms: array<vec4f>;

// What to add up. A user of the reduction may replace this for the first level.
fn term(index: u32) -> vec4f {
    return terms[index];
}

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

// ANCHOR: kernel
@group(0) @binding(32) var<storage, read_write> sums: array<vec4f>;

// One sum for each workgroup. Another dispatch adds those up in turn.
@compute @workgroup_size(WORKGROUP_SIZE)
fn main(ids: Ids, @builtin(local_invocation_index) lane: u32) {
    let index = invocation(ids);
    var value = vec4f(0.0);
    if index < extent {
        value = term(index);
    }
    let sum = workgroup_sum(lane, value);
    if lane == 0u && index < extent {
        sums[index / WORKGROUP_SIZE] = sum;
    }
}
// ANCHOR_END: kernel
