// What the inspector needs to follow a droplet.
// uses: inspect/follow.wgsl

@group(0) @binding(44) var<storage, read> alive: u32;

fn is_alive(index: u32) -> bool {
    return index < alive;
}

@group(0) @binding(4) var<storage, read> offsets: array<u32>;

// Compaction has moved the droplet to a new index, unless it died.
@compute @workgroup_size(1)
fn main() {
    let index = atomicLoad(&followed.index);
    let survived = index < arrayLength(&offsets) - 1u && offsets[index + 1u] > offsets[index];
    atomicStore(&followed.index, NOT_FOLLOWING);
    if survived {
        atomicStore(&followed.index, offsets[index]);
    }
}
