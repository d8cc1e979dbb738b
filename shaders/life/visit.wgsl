// uses: life/world.wgsl life/line-counts.wgsl

// The first search only counts the pairs.
fn visit(own: Neighbour, other: Neighbour) {}

fn finish(found: u32) {
    if found > 0u {
        atomicAdd(&line_counts.pairs, found);
    }
}
