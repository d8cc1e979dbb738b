// uses: common/particle.wgsl

@group(0) @binding(1) var<storage, read_write> particles: array<Particle>;

// ANCHOR: commit
// Neighbours are read from `sorted`, which stays as it was when the step began.
fn commit(slot: u32, id: u32, moved: Particle) {
    particles[id] = moved;
}
// ANCHOR_END: commit
