// uses: life/search.wgsl life/joined.wgsl life/visit.wgsl common/index.wgsl

// ANCHOR: kernel
const LINE_LENGTH = 30.0;

// Finds each pair that may have a line, once.
@compute @workgroup_size(WORKGROUP_SIZE)
fn main(ids: Ids) {
    let slot = invocation(ids);
    if slot >= world.count {
        return;
    }
    let own = sorted[slot];
    // The cells were sized for the force. A line may be longer than one of them.
    let reach = vec2u(ceil(LINE_LENGTH / world.size * vec2f(world.cells)));
    let block = block_size(reach);
    var found = 0u;
    for (var number = 0u; number < block.x * block.y; number++) {
        let range = block_cell(own.position, reach, number);
        for (var at = range.x; at < range.y; at++) {
            let other = sorted[at];
            if own.id < other.id && own.species == other.species && apart_on_screen(own.position, other.position) < LINE_LENGTH {
                visit(own, other);
                found++;
            }
        }
    }
    finish(found);
}
// ANCHOR_END: kernel
