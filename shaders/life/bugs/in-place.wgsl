// flags: bug
// uses: life/step.wgsl

// ANCHOR: commit
fn commit(slot: u32, id: u32, moved: Particle) {
    particles[id] = moved;
    sorted[slot].position = moved.position;
}
// ANCHOR_END: commit
