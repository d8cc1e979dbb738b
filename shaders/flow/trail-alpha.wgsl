// flags: read-only
// uses: flow/command.wgsl

fn trail_alpha() -> f32 {
    return command.trail_alpha;
}
