// uses: fountain/state.wgsl

// ANCHOR: kernel
@group(0) @binding(5) var<storage, read_write> dispatch_counts: array<u32, 3>;
@group(0) @binding(6) var<storage, read_write> draw_counts: array<u32, 4>;

// Writes the arguments of this frame's draw and of the next frame's dispatches.
@compute @workgroup_size(1)
fn main() {
    alive = min(survivors() + spray.births, arrayLength(&offsets) - 1u);
    // Workgroups along x, y and z.
    dispatch_counts = array((alive + 255u) / 256u, 1u, 1u);
    // Vertices, instances, first vertex and first instance.
    draw_counts = array(3u * alive, 1u, 0u, 0u);
}
// ANCHOR_END: kernel
