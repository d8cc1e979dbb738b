// ANCHOR: kernel
@group(0) @binding(0) var<storage, read> before: array<f32>;
@group(0) @binding(1) var<storage, read_write> after: array<f32>;

// Each element takes the value of the one behind it, round a ring.
@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let count = arrayLength(&before);
    if id.x < count {
        after[id.x] = before[(id.x + count - 1u) % count];
    }
}
// ANCHOR_END: kernel
