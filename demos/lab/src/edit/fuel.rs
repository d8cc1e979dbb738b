//! The allowance that a frame's guarded loops draw on. `lib/fuel.wgsl` is the other half.

use plan::{BufferId, Op, Plan, Span, gpu_struct};

/// What to tell the reader about a loop whose guard has stopped it.
pub const STOPPED: &str = "this loop, or one round it, does not end, or is too long. An \
                           invocation gets 32,768 rounds, and a frame about a second's work. \
                           If it is meant to be long, try a lower count.";
pub const FUEL: BufferId = BufferId::named("lab_fuel");
const NO_FUEL_SPENT: BufferId = BufferId::named("no_fuel_spent");

gpu_struct! {
    pub struct LabFuel {
        pub spent: u32,
        pub stopped: u32,
    }
}

/// Gives a plan a full allowance in `fuel`. Returns the bytes that say whether a loop was stopped.
pub fn refill(plan: &mut Plan, fuel: BufferId) -> Span {
    let size = size_of::<LabFuel>() as u64;
    plan.storage(fuel, size);
    plan.storage(NO_FUEL_SPENT, 4);
    plan.work
        .insert(0, Op::copy(NO_FUEL_SPENT.bytes(0, 4), fuel));
    fuel.bytes(0, size)
}
