// flags: bug

// ANCHOR: kernel
@compute @workgroup_size(8, 8, 8)
fn main() {}
// ANCHOR_END: kernel
