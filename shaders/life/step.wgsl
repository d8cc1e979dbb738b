// uses: life/force.wgsl life/search.wgsl life/commit.wgsl common/index.wgsl

// For the first few particles: the force that they felt, and how many others they tested.
@group(0) @binding(20) var<storage, read_write> felt: array<vec4i>;

// ANCHOR: kernel
@compute @workgroup_size(WORKGROUP_SIZE)
fn main(ids: Ids) {
    let slot = invocation(ids);
    if slot >= world.count {
        return;
    }
    let own = sorted[slot];
    let block = block_size(vec2u(1u));
    var force = vec2i(0);
    var tested = 0u;
    for (var number = 0u; number < block.x * block.y; number++) {
        let range = block_cell(own.position, vec2u(1u), number);
        for (var other = range.x; other < range.y; other++) {
            force += pair_force(own, sorted[other]);
        }
        tested += range.y - range.x;
    }

    let acceleration = vec2f(force) / FORCE_UNITS * world.force;
    let velocity = particles[own.id].velocity * world.kept + acceleration * world.time_step;
    commit(slot, own.id, Particle(inside(own.position + velocity * world.time_step), velocity));

    // Only for the readout.
    if own.id < arrayLength(&felt) {
        felt[own.id] = vec4i(force, i32(tested), 0);
    }
}
// ANCHOR_END: kernel
