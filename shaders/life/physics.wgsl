// The force between two particles, and how their sum moves one.
// uses: lib/common.wgsl life/world.wgsl

// Row by row, six to a row: how much the row's species is drawn to the column's.
@group(0) @binding(2) var<storage, read> attractions: array<f32, 36>;

fn attraction(own: u32, other: u32) -> f32 {
    return attractions[own * 6u + other];
}

// For a version that keeps a copy closer to hand. Every lane of a workgroup must call it.
fn fetch_attractions(lane: u32) {}

// ANCHOR: law
const BETA = 0.3;

// `q` is the distance as a share of the radius. A positive force pulls.
// It must be 0 from q = 1 on, since the search may or may not meet those pairs.
fn force_law(q: f32, attraction: f32) -> f32 {
    let core = min(fma(q, 1.0 / BETA, -1.0), 0.0);
    let from_peak = abs(fma(q, 2.0 / (1.0 - BETA), -(1.0 + BETA) / (1.0 - BETA)));
    return fma(attraction, max(1.0 - from_peak, 0.0), core);
}
// ANCHOR_END: law

// ANCHOR: pair
// Forces are added as integers, whose sum is the same in any order.
const FORCE_UNITS = 8192.0;
// Floats this large are whole numbers, so adding it rounds, and leaves the integer in the low bits.
// On a GPU that is quicker than `round` and a conversion.
const ROUNDER = 12582912f;

fn force_along(offset: vec2f, own: Neighbour, other: Neighbour) -> vec2i {
    let squared = fma(offset.x, offset.x, fma(offset.y, offset.y, 1e-12));
    let inverse = inverseSqrt(squared);
    let q = squared * inverse * (1.0 / world.radius);
    let strength = force_law(q, attraction(own.species, other.species));
    let scaled = fma(offset, vec2f(inverse * strength * FORCE_UNITS), vec2f(ROUNDER));
    return bitcast<vec2i>(scaled) - 0x4b400000;
}

fn pair_force(own: Neighbour, other: Neighbour) -> vec2i {
    return force_along(shortest_offset(own.position, other.position), own, other);
}
// ANCHOR_END: pair

@group(0) @binding(1) var<storage, read_write> particles: array<Particle>;

// ANCHOR: commit
// Neighbours are read from `sorted`, which stays as it was when the step began.
fn commit(slot: u32, id: u32, moved: Particle) {
    particles[id] = moved;
}
// ANCHOR_END: commit

// For the first few particles: the force that they felt, and how many others they tested.
@group(0) @binding(20) var<storage, read_write> felt: array<vec4i>;

// ANCHOR: advance
fn advance(slot: u32, own: Neighbour, force: vec2i, tested: u32) {
    let acceleration = vec2f(force) / FORCE_UNITS * world.force;
    let velocity = particles[own.id].velocity * world.kept + acceleration * world.time_step;
    commit(slot, own.id, Particle(inside(own.position + velocity * world.time_step), velocity));

    // Only for the readout.
    if own.id < arrayLength(&felt) {
        felt[own.id] = vec4i(force, i32(tested), 0);
    }
}
// ANCHOR_END: advance
