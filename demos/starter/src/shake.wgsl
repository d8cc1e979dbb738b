// ANCHOR: kernel
struct Plate {
    ripples: vec2f,
    time_step: f32,
    frame: u32,
}

@group(0) @binding(0) var<uniform> plate: Plate;
@group(0) @binding(1) var<storage, read_write> particles: array<Particle>;

// How far the plate swings at this place, from 0 to 2.
fn swing(place: vec2f) -> f32 {
    let across = wave(plate.ripples * place.x);
    let up = wave(plate.ripples * place.y);
    return abs(across.x * up.y + across.y * up.x);
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(ids: Ids) {
    let index = invocation(ids);
    if index >= arrayLength(&particles) {
        return;
    }
    let dice = vec2f(random(index, 2u * plate.frame), random(index, 2u * plate.frame + 1u));
    if plate.frame == 0u {
        particles[index] = Particle(2.0 * dice - 1.0, vec2f());
        return;
    }
    let place = particles[index].position;
    let kick = heading(dice.x) * dice.y * (0.03 + swing(place));
    let landing = place + 0.9 * kick * sqrt(plate.time_step);
    // A grain that leaves the plate comes back on the other side.
    particles[index] = Particle(landing - 2.0 * round(landing / 2.0), kick);
}
// ANCHOR_END: kernel

// The cosines of two angles, each given in half turns.
fn wave(half_turns: vec2f) -> vec2f {
    return vec2f(heading(half_turns.x / 2.0).x, heading(half_turns.y / 2.0).x);
}
