// For a render pass that visits every pixel.
// flags: read-only

struct Cover {
    @builtin(position) position: vec4f,
    // From (0, 0) at the top left of the picture to (1, 1) at the bottom right.
    @location(0) across: vec2f,
}

// One triangle large enough to cover the whole target.
@vertex
fn cover_vertex(@builtin(vertex_index) corner: u32) -> Cover {
    let across = vec2f(f32(corner & 1u), f32(corner >> 1u)) * 2.0;
    return Cover(vec4f(across * vec2f(2.0, -2.0) + vec2f(-1.0, 1.0), 0.0, 1.0), across);
}
