// ANCHOR: before
fn sum_before(inclusive: u32, own: u32) -> u32 {
    return inclusive - own;
}
// ANCHOR_END: before
