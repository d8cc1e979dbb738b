// Lists a line between each two close particles of one species, for an indirect draw.
// uses: lib/common.wgsl life/world.wgsl

const MOST_LINES = 8192u;

struct LineCounts {
    pairs: atomic<u32>,
    kept: atomic<u32>,
}

@group(0) @binding(21) var<storage, read_write> line_counts: LineCounts;

// Every particle, in order of cell, and where each cell starts. One more start marks the end.
@group(0) @binding(4) var<storage, read_write> sorted: array<Neighbour>;
@group(0) @binding(5) var<storage, read> starts: array<u32>;

// A row of the block is one range up to the world's edge, and another, usually empty, past it.
fn block_half_row(position: vec2f, reach: vec2u, number: u32) -> vec2u {
    let size = block_size(reach);
    let first =
        (cell_of(position) + world.cells - size / 2u + vec2u(0u, number / 2u)) % world.cells;
    let end = min(first.x + size.x, world.cells.x);
    let columns = select(vec2u(first.x, end), vec2u(0u, first.x + size.x - end), number % 2u == 1u);
    let row = first.y * world.cells.x;
    return vec2u(starts[row + columns.x], starts[row + columns.y]);
}

// ANCHOR: apart
// The straight distance on the screen, so two particles on opposite edges are far apart.
fn apart_on_screen(a: vec2f, b: vec2f) -> f32 {
    return distance(a, b);
}
// ANCHOR_END: apart

@group(0) @binding(22) var<storage, read_write> line_ends: array<Neighbour>;
@group(0) @binding(23) var<storage, read> pairs_before: u32;

// ANCHOR: keep
// When there are too many pairs, a hash of the ids picks a fair share that stays put from
// frame to frame. Keeping the first to arrive would favour one corner, and flicker.
fn visit(own: Neighbour, other: Neighbour) {
    let luck = fraction(hash(own.id * other.id + (own.id + other.id) * 0x9e3779b1u));
    if pairs_before > MOST_LINES && luck * f32(pairs_before) > 0.96 * f32(MOST_LINES) {
        return;
    }
    let line = atomicAdd(&line_counts.kept, 1u);
    if line < MOST_LINES {
        line_ends[2u * line] = own;
        line_ends[2u * line + 1u] = other;
    }
}
// ANCHOR_END: keep

// ANCHOR: kernel
const LINE_LENGTH = 30.0;

// Finds each pair that may have a line, once: from whichever of the two comes first in `sorted`.
@compute @workgroup_size(WORKGROUP_SIZE)
fn main(ids: Ids) {
    // A few invocations share each particle, and take its candidates in turn.
    let slot = invocation(ids) / lanes_per_particle;
    if slot >= world.count {
        return;
    }
    let own = sorted[slot];
    // The cells were sized for the force. A line may be longer than one of them.
    let reach = vec2u(ceil(LINE_LENGTH / world.size * vec2f(world.cells)));
    var found = 0u;
    for (var number = 0u; number < 2u * block_size(reach).y; number++) {
        let range = block_half_row(own.position, reach, number);
        let first = max(range.x, slot + 1u) + invocation(ids) % lanes_per_particle;
        for (var at = first; at < range.y; at += lanes_per_particle) {
            let other = sorted[at];
            if own.species == other.species
                && apart_on_screen(own.position, other.position) < LINE_LENGTH {
                visit(own, other);
                found++;
            }
        }
    }
    if found > 0u {
        atomicAdd(&line_counts.pairs, found);
    }
}
// ANCHOR_END: kernel

@group(0) @binding(25) var<storage, read_write> draw_counts: array<u32, 4>;

// Writes the arguments of the draw.
@compute @workgroup_size(1)
fn count_lines() {
    draw_counts = array(2u * min(atomicLoad(&line_counts.kept), MOST_LINES), 1u, 0u, 0u);
}
