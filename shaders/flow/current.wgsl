// uses: common/angle.wgsl flow/command.wgsl

// ANCHOR: current
fn current(position: vec2f, phase: f32) -> vec2f {
    return 24.0 * vec2f(
        sin(principal(0.009 * position.y + command.phases.x + phase)),
        cos(principal(0.007 * position.x - command.phases.y + phase)),
    );
}
// ANCHOR_END: current
