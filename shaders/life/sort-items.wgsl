// What the counting sort sorts: the particles, by cell.
// uses: lib/common.wgsl life/world.wgsl

@group(0) @binding(1) var<storage, read> particles: array<Particle>;
@group(0) @binding(4) var<storage, read_write> sorted: array<Neighbour>;

// ANCHOR: items
fn key_of(id: u32) -> u32 {
    return cell_number(cell_of(particles[id].position));
}

fn put(id: u32, slot: u32) {
    sorted[slot] = Neighbour(particles[id].position, id, species_of(id));
}
// ANCHOR_END: items
