// uses: life/line-counts.wgsl

@group(0) @binding(22) var<storage, read_write> draw_counts: array<u32, 4>;

@compute @workgroup_size(1)
fn main() {
    draw_counts = array(2u * min(atomicLoad(&line_counts.kept), MOST_LINES), 1u, 0u, 0u);
}
