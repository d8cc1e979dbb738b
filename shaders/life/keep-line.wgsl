// uses: life/world.wgsl life/line-counts.wgsl

@group(0) @binding(22) var<storage, read_write> line_ends: array<Neighbour>;
@group(0) @binding(23) var<storage, read> pairs_before: u32;

// ANCHOR: keep
// When there are too many pairs, a hash of the ids picks a fair share that stays put from frame to frame.
// Keeping the first to arrive would favour one corner, and flicker.
fn visit(own: Neighbour, other: Neighbour) {
    let luck = fraction(hash(own.id * other.id + (own.id + other.id) * 0x9e3779b1u));
    if pairs_before > MOST_LINES && luck * f32(pairs_before) > 0.96 * f32(MOST_LINES) {
        return;
    }
    let line = atomicAdd(&line_counts.kept, 1u);
    if line < MOST_LINES {
        line_ends[2u * line] = own;
        line_ends[2u * line + 1u] = other;
    }
}
// ANCHOR_END: keep
