// uses: life/world.wgsl

// Row by row, six to a row: how much the row's species is drawn to the column's.
@group(0) @binding(2) var<storage, read> attractions: array<f32, 36>;

// ANCHOR: law
const BETA = 0.3;

// `q` is the distance as a share of the radius. A positive force pulls.
fn force_law(q: f32, attraction: f32) -> f32 {
    if q < BETA {
        return q / BETA - 1.0;
    }
    return attraction * (1.0 - abs(2.0 * q - 1.0 - BETA) / (1.0 - BETA));
}
// ANCHOR_END: law

// ANCHOR: pair
// Forces are added as integers, whose sum is the same in any order.
const FORCE_UNITS = 8192.0;

fn pair_force(own: Neighbour, other: Neighbour) -> vec2i {
    let offset = shortest_offset(own.position, other.position);
    let squared = dot(offset, offset);
    if squared >= world.radius * world.radius || squared < 1e-12 {
        return vec2i(0);
    }
    let apart = sqrt(squared);
    let strength = force_law(apart / world.radius, attractions[own.species * 6u + other.species]);
    return vec2i(round(offset / apart * strength * FORCE_UNITS));
}
// ANCHOR_END: pair
