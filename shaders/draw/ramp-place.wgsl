// flags: read-only
// uses: common/particle.wgsl

// Where in the ramp texture a billboard takes its colour from. A demo that has a ramp replaces this.
fn ramp_place(particle: Particle) -> f32 {
    return 0.0;
}
