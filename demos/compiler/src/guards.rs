//! Makes every loop of a reader's kernel end.

use analysis::{Finding, Source, guard};
use wgsl::Library;

const FUEL_FILE: &str = "lib/fuel.wgsl";
/// The instructions that all the loops of one frame may run: under a second's work for a modest
/// device.
const GPU_ALLOWANCE: f64 = 1e12;
const SOFTWARE_ALLOWANCE: f64 = 1e10;
/// `LAB_ALLOWANCE` in `lib/fuel.wgsl`.
const FUEL_UNITS: f64 = (1 << 30) as f64;

/// A round of a kernel with more `instructions` uses more of the frame's allowance.
/// `site` turns a line into the word by which a guard reports that it has stopped a loop.
pub fn add(
    source: &Source,
    library: &Library,
    instructions: usize,
    software: bool,
    site: impl Fn(u32) -> u32,
) -> Result<Source, Finding> {
    let allowance = if software {
        SOFTWARE_ALLOWANCE
    } else {
        GPU_ALLOWANCE
    };
    let cost = instructions as f64 * FUEL_UNITS / allowance;
    let fuel = library
        .named(FUEL_FILE)
        .map_err(|error| Finding::compile(1, error.to_string()))?;
    guard::loops(source, &fuel.text, cost, site)
}
