// flags: read-only

struct Particle {
    position: vec2f,
    velocity: vec2f,
}
