// Reads the particles from one buffer, and writes them a few ticks on to another.
// uses: lib/common.wgsl billboards/record.wgsl billboards/sweep.wgsl

@group(0) @binding(1) var<storage, read> before: array<Billboard>;
@group(0) @binding(2) var<storage, read_write> after: array<Billboard>;

fn seeded(index: u32) -> Billboard {
    let position =
        vec2f(random(index, 2u * sweep.seed), random(index, 2u * sweep.seed + 1u)) * 2.0 - 1.0;
    return Billboard(position, vec2f(0.0), fract(position.x / 2.0));
}

// ANCHOR: advance
fn advance(old: Billboard, goal: vec2f) -> Billboard {
    let offset = goal - old.position;
    let squared = dot(offset, offset);
    var velocity =
        old.velocity - sweep.strength * 1.75e-6 * offset / pow(max(squared, 0.0004), 1.5);
    var position = old.position + velocity * TICK;
    if any(abs(position) > vec2f(1.0)) {
        position = clamp(position, vec2f(-0.998), vec2f(0.998));
        velocity = -0.1 * velocity + 0.042 * offset / pow(squared + 0.5, 1.5);
    }
    return Billboard(position, velocity, fract(old.ramp + 0.02 * TICK));
}
// ANCHOR_END: advance

// ANCHOR: kernel
@compute @workgroup_size(WORKGROUP_SIZE)
fn main(ids: Ids) {
    let index = invocation(ids);
    if index >= sweep.count {
        return;
    }
    var particle = before[index];
    if index >= sweep.first_new {
        particle = seeded(index);
    }
    // A fast screen has frames with no tick, and a slow one has frames with several.
    for (var tick = 0u; tick < sweep.ticks; tick++) {
        particle = advance(particle, target_at(sweep.first_tick + tick));
    }
    after[index] = particle;
}
// ANCHOR_END: kernel
