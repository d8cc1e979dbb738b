// Moves each particle by the force that `life/gather-by-rows.wgsl` has found.
// uses: lib/common.wgsl life/world.wgsl life/physics.wgsl

@group(0) @binding(4) var<storage, read> sorted: array<Neighbour>;
@group(0) @binding(9) var<storage, read_write> gathered: array<array<i32, 3>>;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(ids: Ids) {
    let slot = invocation(ids);
    if slot < world.count {
        let found = gathered[slot];
        // Emptied for the next step.
        gathered[slot] = array(0, 0, 0);
        advance(slot, sorted[slot], vec2i(found[0], found[1]), u32(found[2]));
    }
}

@group(0) @binding(8) var<storage, read_write> nearly_sorted: array<Neighbour>;

// Replaces the `commit` of `life/physics.wgsl`. Few particles change cell in one step, so the
// next sort is quicker from this order than from that of the ids.
fn commit(slot: u32, id: u32, moved: Particle) {
    particles[id] = moved;
    nearly_sorted[slot] = Neighbour(moved.position, id, species_of(id));
}
