// flags: read-only
// uses: lib/common.wgsl lib/draw.wgsl

// ANCHOR: merge
// A small table in which a workgroup adds up its own ink.
// If its lanes all light one pixel, that gets one add.
var<workgroup> counters: array<atomic<u32>, WORKGROUP_SIZE>;
var<workgroup> amounts: array<atomic<u32>, WORKGROUP_SIZE>;
var<private> own_counter: u32;
var<private> own_amount: u32;

fn add_ink(counter: u32, amount: u32) {
    own_counter = counter;
    own_amount = amount;
}

fn finish_ink(lane: u32) {
    let slot = ((own_counter * GOLDEN_TURN) >> 16u) % WORKGROUP_SIZE;
    // Whichever counter is stored last has the slot, and any other goes straight to memory.
    if own_amount > 0u {
        atomicStore(&counters[slot], own_counter);
    }
    workgroupBarrier();
    if atomicLoad(&counters[slot]) == own_counter {
        atomicAdd(&amounts[slot], own_amount);
    } else if own_amount > 0u {
        atomicAdd(&splats[own_counter], own_amount);
    }
    workgroupBarrier();
    let sum = atomicLoad(&amounts[lane]);
    if sum > 0u {
        atomicAdd(&splats[atomicLoad(&counters[lane])], sum);
    }
}
// ANCHOR_END: merge
