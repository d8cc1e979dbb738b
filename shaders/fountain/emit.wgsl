// Adds this frame's new droplets.
// uses: lib/common.wgsl fountain/record.wgsl fountain/state.wgsl

@group(0) @binding(2) var<storage, read_write> after: array<Droplet>;

// `earlier` is the share of this frame that has passed since the birth.
fn born(number: u32, earlier: f32) -> Droplet {
    let emitter = number % spray.emitters;
    let side = (f32(emitter) + 0.5) / f32(spray.emitters) * 2.0 - 1.0;
    let stream = 2u * spray.seed;
    let aim = 0.25 + 0.05 * side + 0.03 * (random(number, stream) - 0.5);
    let velocity = heading(aim) * (2.45 + 0.25 * random(number, stream + 1u));
    let age = earlier * spray.time_step;
    // From half to one and a half times the mean, evenly.
    let lifetime = spray.lifetime * (0.5 + fraction(number / spray.emitters * GOLDEN_TURN));
    return Droplet(
        vec2f(1.6 * side, FLOOR) + velocity * age, velocity, age, lifetime, emitter, spray.frame
    );
}

// ANCHOR: kernel
// Births go straight after the survivors.
@compute @workgroup_size(WORKGROUP_SIZE)
fn main(ids: Ids) {
    let birth = invocation(ids);
    let slot = survivors() + birth;
    if birth < spray.births && slot < arrayLength(&after) {
        after[slot] =
            born(spray.first_birth + birth, 1.0 - (f32(birth) + 0.5) / f32(spray.births));
    }
}
// ANCHOR_END: kernel
