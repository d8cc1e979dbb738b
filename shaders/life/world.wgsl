// The world of Particle Life, which wraps round at its edges, and the grid that covers it.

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

// The cells up to `reach` from a position. In a narrow world that is all of them, once each.
fn block_size(reach: vec2u) -> vec2u {
    return min(2u * reach + 1u, world.cells);
}

// How many invocations share one particle's search.
// Alone, one in a dense clump would keep the whole GPU waiting.
@group(0) @binding(24) var<uniform> lanes_per_particle: u32;

fn species_colour(species: u32) -> vec3f {
    return array(
        vec3f(0.03, 0.55, 1.00),
        vec3f(1.00, 0.42, 0.04),
        vec3f(1.00, 0.07, 0.38),
        vec3f(0.16, 0.95, 0.35),
        vec3f(0.48, 0.20, 1.00),
        vec3f(1.00, 0.88, 0.45),
    )[species];
}
