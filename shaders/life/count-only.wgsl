// uses: life/world.wgsl

// The very first search only counts the pairs.
fn visit(own: Neighbour, other: Neighbour) {}
