// uses: flow/look.wgsl flow/current.wgsl flow/damping.wgsl flow/edges/wrap.wgsl

// ANCHOR: advance
fn advance(index: u32, particle: Particle) -> Particle {
    let phase = traits(index).phase;
    let acceleration = current(particle.position, phase) + pointer_pull(particle.position);
    let dt = command.time_step;
    let velocity = (particle.velocity + acceleration * dt) * damping(dt);
    let moved = Particle(particle.position + velocity * dt, velocity);
    return keep_inside(moved, vec2f(-look.padding), command.size + look.padding);
}
// ANCHOR_END: advance

fn pointer_pull(position: vec2f) -> vec2f {
    let offset = command.pointer - position;
    let squared = dot(offset, offset);
    if squared < 3.0 * 3.0 || squared > 180.0 * 180.0 {
        return vec2f(0.0);
    }
    return command.interaction * 1900.0 * offset / squared;
}
