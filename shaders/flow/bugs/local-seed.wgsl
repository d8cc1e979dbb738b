// flags: bug
// uses: flow/uniforms.wgsl

// ANCHOR: identity
fn identity(index: u32) -> u32 {
    return index - chunk.base;
}
// ANCHOR_END: identity
