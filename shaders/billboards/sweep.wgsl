// The target that the particles flee from, and where it is on the canvas.
// uses: lib/common.wgsl lib/draw.wgsl

struct Sweep {
    pointer: vec2f,
    // 1 while the reader holds the target, falling to 0 as it returns to its sweep.
    held: f32,
    strength: f32,
    // Time comes in whole ticks of 1/60 s: the first of this frame, and how many it has.
    first_tick: u32,
    ticks: u32,
    // The part of a tick that is over but not yet simulated.
    leftover: f32,
    count: u32,
    first_new: u32,
    seed: u32,
}

@group(0) @binding(0) var<uniform> sweep: Sweep;

// Simulated seconds in a tick.
const TICK = 2.5 / 60.0;
// 12.5 s.
const TICKS_A_SWEEP = 750u;

fn target_at(tick: u32) -> vec2f {
    let sweeping =
        vec2f(0.75 * heading(f32(tick % TICKS_A_SWEEP) / f32(TICKS_A_SWEEP)).y, 0.0);
    return mix(sweeping, sweep.pointer, sweep.held);
}

// The square is stretched over the canvas, leaving room for a sprite at its edge.
fn on_screen(position: vec2f) -> vec2f {
    let middle = vec2f(draw.pixels) / 2.0;
    return middle + position * vec2f(1.0, -1.0) * (middle - draw.radius);
}
