// flags: read-only

@group(0) @binding(0) var<storage, read> asked: array<u32, 3>;
// The counts to dispatch with, and then a 1 if those that were asked for have been refused.
@group(0) @binding(1) var<storage, read_write> launched: array<u32, 4>;

// A program's indirect counts pass through this, since a wrong one could keep a GPU busy for hours.
@compute @workgroup_size(1)
fn main() {
    let counts = vec3f(vec3u(asked[0], asked[1], asked[2]));
    if any(counts > vec3f(65535.0)) || counts.x * counts.y * counts.z > 1048576.0 {
        launched = array(0u, 0u, 0u, 1u);
    } else {
        launched = array(asked[0], asked[1], asked[2], 0u);
    }
}
