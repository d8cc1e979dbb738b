//! Plans for reduction, scan and counting sort, at any length. A plan can hold one of each.

use plan::{BufferId, Dispatch, Op, Plan, Wiring};
use wgsl::Shader;

pub const LANES: u32 = 256;
/// Where each key's items start after [`sort`], with one more entry to mark the end.
pub const STARTS: BufferId = BufferId::named("starts");

/// The lengths of a pyramid's levels: each has one item for each workgroup of the one below.
fn levels(length: u32) -> impl Iterator<Item = (u32, u32)> {
    (0..).zip(std::iter::successors(Some(length), |&length| {
        (length > LANES).then(|| length.div_ceil(LANES))
    }))
}

/// Declares the uniform that tells a dispatch its length.
pub fn extent(
    plan: &mut Plan,
    name: &'static str,
    level: u32,
    length: u32,
) -> (&'static str, BufferId) {
    let buffer = BufferId::named(name).in_slot(level);
    plan.uniform(buffer, &length);
    ("extent", buffer)
}

// ANCHOR: reduce
/// Adds up `term(0)` to `term(length - 1)`, where the part `term` declares that function.
/// Returns the work, and the buffer whose first element will hold the sum.
pub fn reduce(
    plan: &mut Plan,
    length: u32,
    term: &'static str,
    parts: &[&'static str],
) -> (Vec<Op>, BufferId) {
    let (mut work, mut terms) = (Vec::new(), BufferId::named("terms"));
    for (level, length) in levels(length) {
        let sums = BufferId::named("sums").in_slot(level);
        plan.storage(sums, 16 * u64::from(length.div_ceil(LANES).max(1)));
        let parts = [
            parts,
            if level == 0 {
                std::slice::from_ref(&term)
            } else {
                &[]
            },
        ]
        .concat();
        let wiring = Wiring::of([
            extent(plan, "sum_extent", level, length),
            ("terms", terms),
            ("sums", sums),
        ]);
        let shader = Shader::new("parallel/reduce.wgsl", &parts);
        work.extend([
            Op::Clear(sums),
            Dispatch::new(shader, length, LANES).wired(wiring).into(),
        ]);
        terms = sums;
    }
    (work, terms)
}
// ANCHOR_END: reduce

// ANCHOR: scan
/// Replaces each of the first `length` values with the sum of those before it.
pub fn scan(plan: &mut Plan, mut values: BufferId, length: u32, parts: &[&'static str]) -> Vec<Op> {
    let (mut up, mut down) = (Vec::new(), Vec::new());
    for (level, length) in levels(length) {
        let totals = BufferId::named("totals").in_slot(level);
        plan.storage(totals, 4 * u64::from(length.div_ceil(LANES).max(1)));
        let wiring = Wiring::of([
            extent(plan, "scan_extent", level, length),
            ("values", values),
            ("totals", totals),
        ]);
        let pass = |entry| {
            Dispatch::new(
                Shader::new("parallel/scan.wgsl", parts).entry(entry),
                length,
                LANES,
            )
            .wired(wiring.clone())
        };
        up.push(pass("main"));
        down.extend((length > LANES).then(|| pass("carry")));
        values = totals;
    }
    up.into_iter()
        .chain(down.into_iter().rev())
        .map(Op::from)
        .collect()
}
// ANCHOR_END: scan

// ANCHOR: sort
/// Sorts `length` items whose keys are below `keys`. Items with equal keys end up in no fixed order.
/// A part that replaces `parallel/sort-items.wgsl` says what the items are.
pub fn sort(plan: &mut Plan, length: u32, keys: u32, parts: &[&'static str]) -> Vec<Op> {
    plan.storage(STARTS, 4 * u64::from(keys + 1));
    plan.storage(BufferId::named("ranks"), 4 * u64::from(length.max(1)));
    let wiring = Wiring::of([extent(plan, "sort_extent", 0, length)]);
    let pass =
        |entry| Dispatch::new(Shader::new(entry, parts), length, LANES).wired(wiring.clone());

    let mut work = vec![Op::Clear(STARTS), pass("parallel/sort-count.wgsl").into()];
    work.extend(scan(plan, STARTS, keys + 1, &[]));
    work.push(pass("parallel/sort-place.wgsl").into());
    work
}
// ANCHOR_END: sort
