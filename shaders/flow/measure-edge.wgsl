// uses: lib/common.wgsl flow/uniforms.wgsl

@group(0) @binding(1) var<storage, read> particles: array<Particle>;
@group(0) @binding(20) var<storage, read_write> edge_bins: array<atomic<u32>>;

// Counts the particles in each one-pixel column, inwards from the world's left edge.
@compute @workgroup_size(WORKGROUP_SIZE)
fn main(ids: Ids) {
    let index = invocation(ids);
    if index >= min(command.active_count, chunk.length) {
        return;
    }
    let column = u32(max(particles[index].position.x + look.padding, 0.0));
    if column < arrayLength(&edge_bins) {
        atomicAdd(&edge_bins[column], 1u);
    }
}
