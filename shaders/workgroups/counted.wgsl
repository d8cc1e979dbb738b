// The attractor's step, with a count of its invocations and of each particle's visits.
// uses: lib/common.wgsl attractor/step.wgsl

// ANCHOR: census
struct Census {
    // Counted by the kernel itself, as it runs.
    invocations: atomic<u32>,
    // Counted afterwards, from `visits`.
    missed: atomic<u32>,
    repeated: atomic<u32>,
    trespassed: atomic<u32>,
}

@group(0) @binding(20) var<storage, read_write> census: Census;
// How many invocations stepped each particle this frame.
@group(0) @binding(21) var<storage, read_write> visits: array<atomic<u32>>;
// ANCHOR_END: census

// ANCHOR: kernel
@compute @workgroup_size(WORKGROUP_SIZE)
fn main(ids: Ids) {
    atomicAdd(&census.invocations, 1u);
    let index = invocation(ids);
    if index >= params.count {
        return;
    }
    atomicAdd(&visits[index], 1u);
    particles[index] = advance(particles[index], params);
}
// ANCHOR_END: kernel

// What the audit and the colours need to know of the dispatch.
struct Roll {
    // Particles from here on are parked.
    count: u32,
    // The lanes in a workgroup, times how many neighbouring groups share a colour.
    band: u32,
}

@group(0) @binding(22) var<uniform> roll: Roll;

// Every particle below the count should have had one visit, and no other any.
@compute @workgroup_size(WORKGROUP_SIZE)
fn audit(ids: Ids) {
    let index = invocation(ids);
    if index >= arrayLength(&visits) {
        return;
    }
    let times = atomicLoad(&visits[index]);
    if index >= roll.count {
        if times > 0u {
            atomicAdd(&census.trespassed, 1u);
        }
    } else if times == 0u {
        atomicAdd(&census.missed, 1u);
    } else if times > 1u {
        atomicAdd(&census.repeated, 1u);
    }
}
