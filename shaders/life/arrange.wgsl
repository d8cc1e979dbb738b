// Scatters new particles, and stretches the old ones when the world changes size.
// uses: lib/common.wgsl life/world.wgsl

struct Arranging {
    // What to multiply the old particles' positions by, when the world has changed size.
    stretch: vec2f,
    // New particles fill a disc of this radius round `centre`, or the whole world if it is 0.
    centre: vec2f,
    spread: f32,
    first_new: u32,
    seed: u32,
}

@group(0) @binding(1) var<storage, read_write> particles: array<Particle>;
@group(0) @binding(3) var<uniform> arranging: Arranging;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(ids: Ids) {
    let id = invocation(ids);
    if id >= world.count {
        return;
    }
    if id < arranging.first_new {
        particles[id].position = inside(particles[id].position * arranging.stretch);
        return;
    }
    let dice = vec2f(random(id, 2u * arranging.seed), random(id, 2u * arranging.seed + 1u));
    let in_disc = arranging.centre + heading(dice.x) * sqrt(dice.y) * arranging.spread;
    particles[id] =
        Particle(inside(select(dice * world.size, in_disc, arranging.spread > 0.0)), vec2f(0.0));
}
