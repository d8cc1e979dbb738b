// uses: common/particle.wgsl life/world.wgsl

@group(0) @binding(1) var<storage, read_write> particles: array<Particle>;
@group(0) @binding(8) var<storage, read_write> nearly_sorted: array<Neighbour>;

// Few particles change cell in one step, so the next sort is quicker from this order than from that of the ids.
fn commit(slot: u32, id: u32, moved: Particle) {
    particles[id] = moved;
    nearly_sorted[slot] = Neighbour(moved.position, id, species_of(id));
}
