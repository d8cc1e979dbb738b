// One binding's worth of a field that may be too large for one.
struct Chunk {
    // The global index of the chunk's first particle.
    base: u32,
    length: u32,
}

@group(0) @binding(3) var<uniform> chunk: Chunk;
