// uses: common/index.wgsl

// How many items this dispatch works on. It need not be a multiple of anything.
@group(0) @binding(30) var<uniform> extent: u32;
