// flags: read-only
// uses: billboards/record.wgsl

fn ramp_place(particle: Billboard) -> f32 {
    return particle.ramp;
}
