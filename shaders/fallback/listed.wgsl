// One entry of that list, as WebGL2 reads it from a vertex buffer.
struct Listed {
    @location(0) centre: vec2f,
    @location(1) radius: f32,
    @location(2) ink: vec3f,
}
