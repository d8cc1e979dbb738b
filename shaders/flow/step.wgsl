// Carries particles along two crossing waves.
// uses: lib/common.wgsl lib/draw.wgsl flow/uniforms.wgsl

@group(0) @binding(1) var<storage, read_write> particles: array<Particle>;

// ANCHOR: current
fn current(position: vec2f, phase: f32) -> vec2f {
    return 24.0 * vec2f(
        sin(principal(0.009 * position.y + command.phases.x + phase)),
        cos(principal(0.007 * position.x - command.phases.y + phase)),
    );
}
// ANCHOR_END: current

fn pointer_pull(position: vec2f) -> vec2f {
    let offset = command.pointer - position;
    let squared = dot(offset, offset);
    if squared < 3.0 * 3.0 || squared > 180.0 * 180.0 {
        return vec2f(0.0);
    }
    return command.interaction * 1900.0 * offset / squared;
}

// ANCHOR: damping
// The share of its velocity that a particle keeps.
fn damping(dt: f32) -> f32 {
    return pow(0.992, 60.0 * dt);
}
// ANCHOR_END: damping

// ANCHOR: edge
fn keep_inside(particle: Particle, low: vec2f, high: vec2f) -> Particle {
    let span = high - low;
    let laps = floor((particle.position - low) / span);
    return Particle(particle.position - laps * span, particle.velocity);
}
// ANCHOR_END: edge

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

// ANCHOR: identity
// The number that a particle's starting place is hashed from. `index` counts across all chunks.
fn identity(index: u32) -> u32 {
    return index;
}
// ANCHOR_END: identity

// ANCHOR: seed
fn seeded(index: u32) -> Particle {
    let stream = look.seed * 4u;
    let place = vec2f(random(index, stream), random(index, stream + 1u));
    let motion = vec2f(random(index, stream + 2u), random(index, stream + 3u));
    return Particle(
        place * (command.size + 2.0 * look.padding) - look.padding,
        motion * 18.0 - 9.0
    );
}
// ANCHOR_END: seed

// ANCHOR: update
fn update(index: u32) -> Particle {
    var particle = particles[index - chunk.base];
    if (command.flags & RESIZE) != 0u {
        particle.position *= command.size / command.previous_size;
    }
    if (command.flags & INITIALISE) != 0u && index >= look.first_new {
        particle = seeded(identity(index));
    }
    if index < command.active_count {
        particle = advance(index, particle);
    }
    particles[index - chunk.base] = particle;
    return particle;
}
// ANCHOR_END: update

const NOBODY = 0xffffffffu;

// ANCHOR: member
// Which particle an invocation looks after.
fn cohort_member(invocation: u32) -> u32 {
    let member = members_before_chunk() + invocation;
    let index = member * command.stride + command.offset;
    if member >= command.update_count || index - chunk.base >= chunk.length {
        return NOBODY;
    }
    return index;
}
// ANCHOR_END: member

fn members_before_chunk() -> u32 {
    if chunk.base <= command.offset {
        return 0u;
    }
    return (chunk.base - command.offset + command.stride - 1u) / command.stride;
}

// ANCHOR: kernel
@compute @workgroup_size(WORKGROUP_SIZE)
fn main(ids: Ids) {
    let index = cohort_member(invocation(ids));
    if index != NOBODY {
        update(index);
    }
}
// ANCHOR_END: kernel

// ANCHOR: splat
// The particle is drawn while it is still in a register: memory is read once and written once.
@compute @workgroup_size(WORKGROUP_SIZE)
fn step_and_splat(ids: Ids) {
    let index = cohort_member(invocation(ids));
    if index == NOBODY {
        return;
    }
    let particle = update(index);
    if index < command.active_count {
        splat(index, mark(index - chunk.base, particle));
    }
}
// ANCHOR_END: splat
