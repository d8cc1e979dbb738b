// uses: lib/common.wgsl attractor/step.wgsl

@group(0) @binding(20) var<storage, read_write> step_errors: array<f32>;

const PIECES = 32;

// How far one step lands from where the same time, taken in small pieces, leads.
@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let samples = arrayLength(&step_errors);
    if id.x >= samples {
        return;
    }
    let start = particles[id.x * (params.count / samples)];
    var small = params;
    small.time_step /= PIECES;
    var careful = start;
    for (var piece = 0; piece < PIECES; piece++) {
        careful = advance(careful, small);
    }
    step_errors[id.x] = length(wrap(advance(start, params).position - careful.position));
}
