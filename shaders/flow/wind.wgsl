// uses: lib/common.wgsl flow/uniforms.wgsl

// A steady push to the right, so that every particle crosses the edge at the same speed.
fn current(position: vec2f, phase: f32) -> vec2f {
    let sway = sin(principal(0.02 * position.y + command.phases.x + 3.0 * phase));
    return vec2f(120.0, 6.0 * sway);
}
