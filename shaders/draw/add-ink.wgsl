// flags: read-only

// ANCHOR: add
// Two counters a pixel: cool ink, then warm ink.
@group(0) @binding(13) var<storage, read_write> splats: array<atomic<u32>>;

fn add_ink(counter: u32, amount: u32) {
    atomicAdd(&splats[counter], amount);
}
// ANCHOR_END: add

// For a version that holds ink back. Every lane of a workgroup must call it.
fn finish_ink(lane: u32) {}
