// uses: fountain/record.wgsl fountain/spray.wgsl common/index.wgsl

// How many droplets there are. Only the GPU knows.
@group(0) @binding(3) var<storage, read_write> alive: u32;
// A 1 for each droplet that survives; after the scan, the slot that it moves to.
@group(0) @binding(4) var<storage, read_write> offsets: array<u32>;

// The scan has one element more than there can be droplets, so its last is their total.
fn survivors() -> u32 {
    return offsets[arrayLength(&offsets) - 1u];
}
