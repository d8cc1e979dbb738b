// flags: read-only

// Appended to every kernel that has a loop, while a program or the reader's edits are running.
// Each loop starts its rounds by asking one of the functions below whether to stop.

struct LabFuel {
    // What all the loops of this frame have used.
    spent: atomic<u32>,
    // The loop that was stopped first.
    // It is never cleared, so frames that are already queued end quickly.
    stopped: atomic<u32>,
}

@group(0) @binding(63) var<storage, read_write> lab_fuel: LabFuel;

const LAB_ALLOWANCE = 0x40000000u;
const LAB_MOST_ROUNDS = 32768u;

// One count for all of an invocation's loops.
// Counts of their own would multiply when loops nest.
var<private> lab_rounds: u32;

// `cost` is the share of the allowance that one round of this kernel uses.
fn lab_must_stop(site: u32, cost: f32) -> bool {
    if lab_rounds < LAB_MOST_ROUNDS {
        lab_rounds++;
        // Atomics are slow, so an invocation pays in advance: for 16 rounds, then 32, then 64.
        if lab_rounds < 16u || (lab_rounds & (lab_rounds - 1u)) != 0u {
            return false;
        }
        let spent = atomicAdd(&lab_fuel.spent, u32(f32(lab_rounds) * cost) + 1u);
        let stopped = atomicLoad(&lab_fuel.stopped) != 0u;
        if spent < LAB_ALLOWANCE && lab_rounds < LAB_MOST_ROUNDS && !stopped {
            return false;
        }
        if !stopped {
            atomicStore(&lab_fuel.stopped, site);
        }
        lab_rounds = LAB_MOST_ROUNDS;
    }
    return true;
}

var<workgroup> lab_votes: atomic<u32>;
var<workgroup> lab_verdict: u32;

// For a loop with a barrier in it, which a whole workgroup must leave on the same round.
fn lab_must_stop_together(site: u32, cost: f32, voting: bool) -> bool {
    if lab_must_stop(site, cost) && voting && atomicExchange(&lab_votes, 1u) == 0u {
        lab_verdict = 1u;
    }
    if !voting {
        return false;
    }
    return workgroupUniformLoad(&lab_verdict) != 0u;
}
