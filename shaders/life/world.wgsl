// uses: common/hash.wgsl

// ANCHOR: world
struct World {
    size: vec2f,
    cells: vec2u,
    radius: f32,
    // The acceleration from one neighbour at full strength.
    force: f32,
    // The share of its velocity that a particle keeps in a step.
    kept: f32,
    time_step: f32,
    count: u32,
    species: u32,
}

// A particle as its neighbours see it.
struct Neighbour {
    position: vec2f,
    id: u32,
    species: u32,
}
// ANCHOR_END: world

@group(0) @binding(0) var<uniform> world: World;

fn species_of(id: u32) -> u32 {
    return id % world.species;
}

// ANCHOR: cell
fn cell_of(position: vec2f) -> vec2u {
    return min(vec2u(position / world.size * vec2f(world.cells)), world.cells - 1u);
}

fn cell_number(cell: vec2u) -> u32 {
    return cell.y * world.cells.x + cell.x;
}
// ANCHOR_END: cell

// ANCHOR: offset
// The world wraps, so the shortest way may be across its edge.
fn shortest_offset(start: vec2f, end: vec2f) -> vec2f {
    let offset = end - start;
    return offset - world.size * round(offset / world.size);
}
// ANCHOR_END: offset

fn inside(position: vec2f) -> vec2f {
    return position - world.size * floor(position / world.size);
}
