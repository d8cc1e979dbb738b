// flags: bug

// ANCHOR: before
fn sum_before(inclusive: u32, own: u32) -> u32 {
    return inclusive;
}
// ANCHOR_END: before
