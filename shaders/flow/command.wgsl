// ANCHOR: command
struct Command {
    size: vec2f,
    previous_size: vec2f,
    pointer: vec2f,
    phases: vec2f,
    time_step: f32,
    interaction: f32,
    active_count: u32,
    update_count: u32,
    trail_alpha: f32,
    flags: u32,
    stride: u32,
    offset: u32,
}

const INITIALISE = 1u;
const RESIZE = 2u;

@group(0) @binding(0) var<uniform> command: Command;
// ANCHOR_END: command
