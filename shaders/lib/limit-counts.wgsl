// flags: read-only

struct IndirectStep {
    lanes: u32,
    // Where it is in the program's header.
    line: u32,
}

@group(0) @binding(0) var<storage, read> asked: array<u32, 3>;
// The counts to dispatch with, and then the step's line if those that were asked for are refused.
@group(0) @binding(1) var<storage, read_write> launched: array<u32, 4>;
@group(0) @binding(2) var<uniform> indirect_step: IndirectStep;
// What the rest of this frame's indirect steps may launch between them.
@group(0) @binding(3) var<storage, read_write> invocations_left: u32;

// A program's indirect counts pass through this, since a wrong one could keep a GPU busy for hours.
@compute @workgroup_size(1)
fn main() {
    let counts = vec3f(vec3u(asked[0], asked[1], asked[2]));
    let workgroups = counts.x * counts.y * counts.z;
    let affordable = min(invocations_left / indirect_step.lanes, 1048576u);
    if any(counts > vec3f(65535.0)) || workgroups > f32(affordable) {
        launched = array(0u, 0u, 0u, indirect_step.line);
    } else {
        launched = array(asked[0], asked[1], asked[2], 0u);
        invocations_left -= u32(workgroups) * indirect_step.lanes;
    }
}
