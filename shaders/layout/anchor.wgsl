// ANCHOR: anchor
struct Anchor {
    home: vec2f,
    colour: vec3f,
}

@group(0) @binding(2) var<storage, read> anchors: array<Anchor>;
// ANCHOR_END: anchor
