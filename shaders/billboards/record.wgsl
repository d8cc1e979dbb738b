// flags: read-only

// ANCHOR: record
struct Billboard {
    position: vec2f,
    velocity: vec2f,
    // From 0 to 1 along the ramp texture. The padding makes a record 32 bytes.
    @size(16) ramp: f32,
}
// ANCHOR_END: record
