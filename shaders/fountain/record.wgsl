// flags: read-only

// ANCHOR: record
struct Droplet {
    position: vec2f,
    velocity: vec2f,
    age: f32,
    lifetime: f32,
    emitter: u32,
    // The last frame that wrote this record.
    frame: u32,
}
// ANCHOR_END: record
