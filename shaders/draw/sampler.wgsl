// flags: read-only

// Blends the four nearest texels, and repeats the last one past an edge.
@group(0) @binding(16) var filtering: sampler;
