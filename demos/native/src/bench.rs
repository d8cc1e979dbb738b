//! `particle-lab bench`.

use std::path::PathBuf;

use anyhow::{Context, Result};
use bench::{CASES, Case, Options};
use particles::Gpu;
use text::suggest;

use crate::Usage;
use crate::choice::count;

const SURVEY: &str = "survey";

#[derive(clap::Args)]
pub struct Arguments {
    /// The start of each case's name, or `survey` for a frame of every demo; by default, every case
    names: Vec<String>,
    /// Instead of each case's own count
    #[arg(long, value_parser = count)]
    count: Option<u32>,
    /// Run briefly and small, only to show that the cases work
    #[arg(long)]
    quick: bool,
    /// Also write the rows to this file
    #[arg(long, value_name = "FILE")]
    json: Option<PathBuf>,
}

pub fn bench(
    Arguments {
        names,
        count,
        quick,
        json,
    }: Arguments,
) -> Result<()> {
    for name in names
        .iter()
        .filter(|&name| Case::matching(std::slice::from_ref(name)).next().is_none())
    {
        suggest::position(
            "case",
            name,
            CASES.iter().map(|case| case.name).chain([SURVEY]),
        )
        .map_err(Usage::of)?;
    }
    let (gpu, options) = (
        pollster::block_on(Gpu::headless())?,
        &Options {
            library: library::book(),
            count,
            quick,
        },
    );
    let adapter = gpu.description().name;
    println!("{adapter}");
    let mut rows = Vec::new();
    for case in Case::matching(&names) {
        if case.needs_browser() {
            println!(
                "{}: its baseline runs only in a browser; use scripts/bench",
                case.name
            );
        } else {
            let row = pollster::block_on(bench::run(&gpu, case, options)).context(case.name)?;
            println!("{row}");
            rows.push(row);
        }
    }
    if names.iter().any(|name| name == SURVEY) {
        pollster::block_on(bench::survey(&gpu, options, |line| println!("{line}")))?;
    }
    let Some(path) = json else { return Ok(()) };
    let report = serde_json::json!({ "adapter": adapter, "commit": commit(), "rows": rows });
    std::fs::write(&path, format!("{report:#}\n"))
        .with_context(|| format!("cannot write {}", path.display()))
}

/// The present commit of the checkout that this was built from, if that is still there.
fn commit() -> Option<String> {
    let mut git = std::process::Command::new("git");
    let output = git
        .args(["rev-parse", "HEAD"])
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .output()
        .ok()?;
    output
        .status
        .success()
        .then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
}
