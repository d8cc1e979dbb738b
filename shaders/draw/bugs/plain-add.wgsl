// flags: bug read-only

// ANCHOR: add
@group(0) @binding(13) var<storage, read_write> splats: array<u32>;

fn add_ink(counter: u32, amount: u32) {
    splats[counter] += amount;
}
// ANCHOR_END: add
