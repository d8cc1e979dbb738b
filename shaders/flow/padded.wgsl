// flags: read-only

// ANCHOR: record
// The room that a stored size, opacity, phase and colour would take.
struct Particle {
    position: vec2f,
    @size(24) velocity: vec2f,
}
// ANCHOR_END: record
