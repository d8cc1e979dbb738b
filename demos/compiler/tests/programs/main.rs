//! Program files: what their headers mean, and what is said of a mistake in one.

mod limits;
mod mistakes;
mod running;

use analysis::Finding;
use compiler::program::{self, CheckOptions, Checked};
use text::Name;

const BOIDS: &str = include_str!("../../../../shaders/programs/boids.wgsl");

/// Its header is on lines 1 to 4.
const COUNTER: &str = "\
//! controls.count = { start = 5, range = [1, 4000000000] }
//! sizes = { values = \"count\" }
//! start = []
//! frame = [{ run = \"add\", over = \"count\" }]
struct Settings {
    count: u32,
}
@group(0) @binding(0) var<uniform> settings: Settings;
@group(0) @binding(1) var<storage, read_write> values: array<u32>;
@compute @workgroup_size(64)
fn add(@builtin(global_invocation_id) id: vec3u) {
    if id.x < settings.count {
        values[id.x] += id.x;
    }
}
";

#[track_caller]
fn changed(text: &str, from: &str, to: &str) -> String {
    assert!(text.contains(from), "there is no `{from}` to change");
    text.replacen(from, to, 1)
}

fn mistakes(text: &str) -> Vec<Finding> {
    let compiled = program::compile(Name::new("test.wgsl"), text, &library::book());
    compiled.err().unwrap_or_default()
}

fn check(text: &str) -> Checked {
    program::check(text, &library::book(), &CheckOptions::default()).unwrap()
}
