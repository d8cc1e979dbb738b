// replaces: life/visit.wgsl
// uses: life/world.wgsl life/line-counts.wgsl

@group(0) @binding(22) var<storage, read_write> line_ends: array<Neighbour>;

// ANCHOR: keep
// When there are too many pairs, a hash of the ids picks a fair share that stays put from frame to frame.
// Keeping the first to arrive would favour one corner, and flicker.
fn visit(own: Neighbour, other: Neighbour) {
    let pairs = atomicLoad(&line_counts.pairs);
    if pairs > MOST_LINES && random(own.id, other.id) * f32(pairs) > 0.96 * f32(MOST_LINES) {
        return;
    }
    let line = atomicAdd(&line_counts.kept, 1u);
    if line < MOST_LINES {
        line_ends[2u * line] = own;
        line_ends[2u * line + 1u] = other;
    }
}
// ANCHOR_END: keep

fn finish(found: u32) {}
