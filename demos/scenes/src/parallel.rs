//! Plans for reduction, scan and counting sort, at any length. A plan can hold one of each.

use plan::{BufferId, Dispatch, Op, Plan, Wiring};
use wgsl::Shader;

pub const LANES: u32 = 256;
/// Where each key's items start after [`sort`], with one more entry to mark the end.
pub const STARTS: BufferId = BufferId::named("starts");

/// The lengths of a pyramid's levels: each has one item for each workgroup of the one below.
fn levels(mut length: u32) -> Vec<u32> {
    let mut lengths = vec![length];
    while length > LANES {
        length = length.div_ceil(LANES);
        lengths.push(length);
    }
    lengths
}

/// At least one, since a buffer cannot be empty.
fn workgroups(length: u32) -> u64 {
    length.div_ceil(LANES).max(1).into()
}

/// Declares the uniform that tells a dispatch its length, and wires it to `extent`.
fn extent(plan: &mut Plan, name: &str, level: u32, length: u32) -> Wiring {
    let buffer = BufferId::named(name).in_slot(level);
    plan.uniform(buffer, &length);
    Wiring::of([("extent", buffer)])
}

/// Adds up `term(0)` to `term(length - 1)`, where the part `term` declares that function.
/// Returns the work, and the buffer whose first element will hold the sum.
pub fn reduce(plan: &mut Plan, length: u32, term: &str, parts: &[&str]) -> (Vec<Op>, BufferId) {
    let mut work = Vec::new();
    let mut terms = BufferId::named("terms");
    for (level, length) in (0..).zip(levels(length)) {
        let sums = BufferId::named("sums").in_slot(level);
        plan.storage(sums, 16 * workgroups(length));
        let wiring = extent(plan, "sum_extent", level, length);
        let wiring = wiring.and("terms", terms).and("sums", sums);
        // Every later level adds up the sums of the one below.
        let mut parts = parts.to_vec();
        if level == 0 {
            parts.push(term);
        }
        let shader = Shader::new("parallel/reduce.wgsl", &parts);
        work.push(Op::Clear(sums));
        work.push(Dispatch::new(shader, length, LANES).wired(wiring).into());
        terms = sums;
    }
    (work, terms)
}

/// Replaces each of the first `length` values with the sum of those before it.
pub fn scan(plan: &mut Plan, mut values: BufferId, length: u32, parts: &[&str]) -> Vec<Op> {
    let mut work = Vec::new();
    let mut carries = Vec::new();
    for (level, length) in (0..).zip(levels(length)) {
        let totals = BufferId::named("totals").in_slot(level);
        plan.storage(totals, 4 * workgroups(length));
        let wiring = extent(plan, "scan_extent", level, length);
        let wiring = wiring.and("values", values).and("totals", totals);
        let pass = |entry| {
            let shader = Shader::new("parallel/scan.wgsl", parts).entry(entry);
            Op::from(Dispatch::new(shader, length, LANES).wired(wiring.clone()))
        };
        work.push(pass("main"));
        if length > LANES {
            carries.push(pass("carry"));
        }
        values = totals;
    }
    // The carries come back down the pyramid.
    work.extend(carries.into_iter().rev());
    work
}

/// Sorts `length` items whose keys are below `keys`. Those with equal keys are in no fixed order.
/// A part says what the items are, by replacing the functions of `parallel/sort-items.wgsl`.
pub fn sort(plan: &mut Plan, length: u32, keys: u32, parts: &[&str]) -> Vec<Op> {
    plan.storage(STARTS, 4 * u64::from(keys + 1));
    plan.storage(BufferId::named("ranks"), 4 * u64::from(length.max(1)));
    let wiring = extent(plan, "sort_extent", 0, length);
    let pass = |file| {
        let shader = Shader::new(file, parts);
        Op::from(Dispatch::new(shader, length, LANES).wired(wiring.clone()))
    };

    let mut work = vec![Op::Clear(STARTS), pass("parallel/sort-count.wgsl")];
    work.extend(scan(plan, STARTS, keys + 1, &[]));
    work.push(pass("parallel/sort-place.wgsl"));
    work
}
