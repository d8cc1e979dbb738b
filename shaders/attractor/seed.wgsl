// Puts new particles on a spiral, each in a circular orbit.
// uses: lib/common.wgsl attractor/step.wgsl

struct Seeding {
    first: u32,
    end: u32,
    // How many particles fill the disc, or 0 to fill it evenly at any count.
    capacity: u32,
    seed: u32,
}

@group(0) @binding(2) var<uniform> seeding: Seeding;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(ids: Ids) {
    let index = seeding.first + invocation(ids);
    if index >= seeding.end {
        return;
    }
    // Reversed bits count 0, 1/2, 1/4, 3/4, ...: every run from the start is evenly spread.
    var area = fraction(reverseBits(index));
    if seeding.capacity > 0u {
        area = f32(index) / f32(seeding.capacity);
    }
    let radius = 1.1 * sqrt(area);
    let outward = heading(fraction(index * GOLDEN_TURN + hash(seeding.seed)));

    // The speed of a circular orbit round an attractor at the origin.
    var central = params;
    central.attractor = vec2f(0.0);
    central.swirl = 0.0;
    let speed = sqrt(radius * length(pull(outward * radius, central)));
    particles[index] = Particle(outward * radius, vec2f(outward.y, -outward.x) * speed);
}
