// uses: life/world.wgsl

// For an extra search that only counts the pairs, when the last frame has left no count.
fn visit(own: Neighbour, other: Neighbour) {}
