// A quicker search than that of `life/step.wgsl`. It only finds the forces.
// uses: lib/common.wgsl life/world.wgsl life/physics.wgsl

// A `Neighbour`, as one vector so that it is one read.
@group(0) @binding(4) var<storage, read> sorted: array<vec4u>;
@group(0) @binding(5) var<storage, read> starts: array<u32>;
// Three for each slot: the force along x and y, and the pairs tested.
@group(0) @binding(9) var<storage, read_write> gathered: array<atomic<i32>>;

// ANCHOR: kernel
// The cells are a radius tall and much narrower. Those of one row lie side by side in `sorted`,
// so each row is one range, cut to where the circle crosses it.
@compute @workgroup_size(WORKGROUP_SIZE)
fn main(ids: Ids, @builtin(local_invocation_index) lane: u32) {
    fetch_attractions(lane);
    let slot = invocation(ids) / lanes_per_particle;
    let member = invocation(ids) % lanes_per_particle;
    if slot >= world.count {
        return;
    }
    let own = neighbour(slot);
    let cells = vec2i(world.cells);
    let cell = world.size / vec2f(cells);
    var force = vec2i(0);
    var tested = 0u;
    let last_row = i32(floor((own.position.y + world.radius) / cell.y));
    for (var row = i32(floor((own.position.y - world.radius) / cell.y)); row <= last_row; row++) {
        let gap = max(abs((f32(row) + 0.5) * cell.y - own.position.y) - 0.5 * cell.y, 0.0);
        let reach = sqrt(max(world.radius * world.radius - gap * gap, 0.0));
        let end = i32(floor((own.position.x + reach) / cell.x)) + 1;
        // This goes round twice only where the row wraps round the world's edge.
        for (var column = i32(floor((own.position.x - reach) / cell.x)); column < end;) {
            let laps = vec2i(vec2(column, row) >= cells) - vec2i(vec2(column, row) < vec2i(0));
            let stop = min(end, (laps.x + 1) * cells.x);
            let base = (row - laps.y * cells.y - laps.x) * cells.x;
            let range = vec2u(starts[base + column], starts[base + stop]);
            force += force_from(
                range.x + member, range.y, own, own.position - vec2f(laps) * world.size
            );
            tested += range.y - range.x;
            column = select(end, stop, stop > column);
        }
    }
    atomicAdd(&gathered[3u * slot], force.x);
    atomicAdd(&gathered[3u * slot + 1u], force.y);
    if member == 0u {
        atomicStore(&gathered[3u * slot + 2u], i32(tested));
    }
}
// ANCHOR_END: kernel

// Two at a time, so that one read waits alongside the other.
fn force_from(first: u32, end: u32, own: Neighbour, here: vec2f) -> vec2i {
    var force = vec2i(0);
    var at = first;
    for (; at + lanes_per_particle < end; at += 2u * lanes_per_particle) {
        force += force_of(at, own, here) + force_of(at + lanes_per_particle, own, here);
    }
    if at < end {
        force += force_of(at, own, here);
    }
    return force;
}

fn force_of(slot: u32, own: Neighbour, here: vec2f) -> vec2i {
    let other = neighbour(slot);
    return force_along(other.position - here, own, other);
}

fn neighbour(slot: u32) -> Neighbour {
    let words = sorted[slot];
    return Neighbour(bitcast<vec2f>(words.xy), words.z, words.w);
}
