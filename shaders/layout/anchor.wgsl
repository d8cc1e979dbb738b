// ANCHOR: anchor
struct Anchor {
    home: vec2f,
    colour: vec3f,
}

@group(0) @binding(2) var<storage, read> anchors: array<Anchor>;
// ANCHOR_END: anchor

@group(0) @binding(20) var<storage, read_write> echoes: array<array<f32, 5>>;

// Copies out each anchor as the shader sees it, in a form that has no padding.
@compute @workgroup_size(64)
fn echo(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= arrayLength(&echoes) {
        return;
    }
    let seen = anchors[id.x];
    echoes[id.x] = array(seen.home.x, seen.home.y, seen.colour.r, seen.colour.g, seen.colour.b);
}
