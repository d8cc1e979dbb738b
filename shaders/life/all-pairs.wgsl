// uses: lib/common.wgsl life/world.wgsl life/physics.wgsl

@group(0) @binding(1) var<storage, read> particles: array<Particle>;
@group(0) @binding(20) var<storage, read_write> true_forces: array<vec2i>;

fn as_neighbour(id: u32) -> Neighbour {
    return Neighbour(particles[id].position, id, species_of(id));
}

// ANCHOR: kernel
// The slow way, for the first few particles, to check the grid against.
@compute @workgroup_size(WORKGROUP_SIZE)
fn main(ids: Ids) {
    let id = invocation(ids);
    if id < arrayLength(&true_forces) {
        var force = vec2i(0);
        for (var other = 0u; other < world.count; other++) {
            force += pair_force(as_neighbour(id), as_neighbour(other));
        }
        true_forces[id] = force;
    }
}
// ANCHOR_END: kernel
