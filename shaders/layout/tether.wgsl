// Pulls each particle towards its anchor on a spring.
// uses: lib/common.wgsl layout/anchor.wgsl

struct Tether {
    pointer: vec2f,
    // The strength of the pointer's push; 0 when there is no pointer.
    push: f32,
    // How far the whole picture has turned.
    turns: f32,
    time_step: f32,
    stiffness: f32,
    count: u32,
}

@group(0) @binding(0) var<uniform> tether: Tether;
@group(0) @binding(1) var<storage, read_write> particles: array<Particle>;

// ANCHOR: kernel
@compute @workgroup_size(WORKGROUP_SIZE)
fn main(ids: Ids) {
    let index = invocation(ids);
    if index >= tether.count {
        return;
    }
    particles[index] = spring_to(anchors[index].home, particles[index]);
}
// ANCHOR_END: kernel

fn spring_to(home: vec2f, particle: Particle) -> Particle {
    let turn = heading(tether.turns);
    let goal = mat2x2f(turn, vec2f(-turn.y, turn.x)) * home;
    let away = particle.position - tether.pointer;
    let force = (goal - particle.position) * tether.stiffness
        + away * tether.push / (dot(away, away) + 0.02);
    let velocity = (particle.velocity + force * tether.time_step) * exp(-4.0 * tether.time_step);
    return Particle(particle.position + velocity * tether.time_step, velocity);
}
