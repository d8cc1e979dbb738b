// Moves and ages each droplet, and notes whether it survives.
// uses: lib/common.wgsl fountain/record.wgsl fountain/state.wgsl

@group(0) @binding(1) var<storage, read_write> before: array<Droplet>;

// Puts a droplet that is `depth` inside a surface back on it, and turns it round.
fn rebound(droplet: ptr<function, Droplet>, outward: vec2f, depth: f32) {
    if depth > 0.0 {
        (*droplet).position += outward * depth;
        (*droplet).velocity -=
            outward * min(dot((*droplet).velocity, outward), 0.0) * (1.0 + spray.bounce);
    }
}

fn advance(old: Droplet) -> Droplet {
    var droplet = old;
    droplet.age += spray.time_step;
    droplet.velocity.y -= 2.0 * spray.time_step;
    droplet.position += droplet.velocity * spray.time_step;
    for (var number = 0u; number < OBSTACLES; number++) {
        let circle = obstacle(number, spray.pointer);
        let offset = droplet.position - circle.xy;
        let gap = max(length(offset), 1e-6);
        rebound(&droplet, offset / gap, circle.z - gap);
    }
    rebound(&droplet, vec2f(0.0, 1.0), FLOOR - droplet.position.y);
    return droplet;
}

// ANCHOR: kernel
@compute @workgroup_size(WORKGROUP_SIZE)
fn main(ids: Ids) {
    let index = invocation(ids);
    if index < alive {
        let droplet = advance(before[index]);
        before[index] = droplet;
        offsets[index] = u32(droplet.age < droplet.lifetime);
    }
}
// ANCHOR_END: kernel
