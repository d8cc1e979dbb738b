// flags: bug
// uses: common/particle.wgsl life/search.wgsl

@group(0) @binding(1) var<storage, read_write> particles: array<Particle>;

// ANCHOR: commit
fn commit(slot: u32, id: u32, moved: Particle) {
    particles[id] = moved;
    sorted[slot].position = moved.position;
}
// ANCHOR_END: commit
