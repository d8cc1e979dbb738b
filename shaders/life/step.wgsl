// Finds each particle's neighbours in the nine cells round it, and moves it.
// uses: lib/common.wgsl life/world.wgsl life/physics.wgsl

// Every particle, in order of cell, and where each cell starts. One more start marks the end.
@group(0) @binding(4) var<storage, read_write> sorted: array<Neighbour>;
@group(0) @binding(5) var<storage, read> starts: array<u32>;

// The range of `sorted` that holds cell `number` of the block round a position.
fn block_cell(position: vec2f, reach: vec2u, number: u32) -> vec2u {
    let size = block_size(reach);
    let within = vec2u(number % size.x, number / size.x);
    let cell = cell_number((cell_of(position) + world.cells - size / 2u + within) % world.cells);
    return vec2u(starts[cell], starts[cell + 1u]);
}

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
    advance(slot, own, force, tested);
}
// ANCHOR_END: kernel
