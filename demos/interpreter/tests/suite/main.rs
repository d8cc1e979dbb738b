//! The interpreter and the checker. `PARTICLE_LAB_SEEDS=FIRST..END` chooses the random cases, for a
//! long run.

mod builtins;
mod checker;
mod fuzz;
mod generator;
mod gpu;
mod kernels;
mod limits;
mod random;

use std::ops::Range;

use interpreter::{Report, Request, UsageError};

/// With as much stack as the command gives it.
fn check(text: &str, request: &Request) -> Result<Report, UsageError> {
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(256 << 20);
        thread
            .spawn_scoped(scope, || interpreter::check(text, request))
            .unwrap()
            .join()
            .unwrap()
    })
}

/// Splits a file of cases, each of which starts with a line `//// HEADING`. What comes before the
/// first is common to all.
fn cases(file: &str) -> impl Iterator<Item = (&str, String)> {
    let mut parts = file.split("\n//// ");
    let common = parts.next().unwrap();
    parts.map(move |case| {
        let (heading, body) = case.split_once('\n').unwrap();
        (heading, format!("{body}\n{common}"))
    })
}

fn seeds(usual: u64) -> Range<u64> {
    std::env::var("PARTICLE_LAB_SEEDS").map_or(0..usual, |range| {
        let (first, end) = range
            .split_once("..")
            .expect("PARTICLE_LAB_SEEDS is FIRST..END");
        first.parse().unwrap()..end.parse().unwrap()
    })
}
