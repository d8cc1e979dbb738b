//! `particle-lab bench`.

use std::path::PathBuf;

use anyhow::{Context, Result};
use bench::{CASES, Case, Options, Stopwatch};
use lab::View;
use lab::standard::COUNT;
use particles::Gpu;
use pollster::block_on;
use serde_json::{Value, json};
use text::suggest;

use crate::arguments::{assignment, count, size};
use crate::choice::Choice;
use crate::{Usage, readout, subject};

const SURVEY: &str = "survey";

#[derive(clap::Args)]
pub struct Arguments {
    /// A program's .wgsl file, the start of a case's name, or `survey` for a frame of every demo;
    /// by default, every case
    names: Vec<String>,
    /// Instead of each case's or program's own count
    #[arg(long, value_parser = count)]
    count: Option<u32>,
    /// Set a program's control; may be repeated
    #[arg(long = "set", value_name = "NAME=VALUE", value_parser = assignment)]
    values: Vec<(String, String)>,
    /// The size of a program's picture [default: 1280x720]
    #[arg(long, value_name = "WIDTHxHEIGHT", value_parser = size::<16>)]
    size: Option<[u32; 2]>,
    /// Run briefly and small, only to show that the cases work
    #[arg(long)]
    quick: bool,
    /// Also write the rows to this file
    #[arg(long, value_name = "FILE")]
    json: Option<PathBuf>,
}

pub fn bench(arguments: &Arguments) -> Result<()> {
    let (files, names): (Vec<String>, Vec<String>) = arguments
        .names
        .iter()
        .cloned()
        .partition(|name| subject::is_file(name));
    check_names(&names)?;
    if files.is_empty() && (arguments.size.is_some() || !arguments.values.is_empty()) {
        return Err(Usage::of("`--set` and `--size` are for a program's file").into());
    }

    let gpu = block_on(Gpu::headless())?;
    let adapter = gpu.description().name;
    println!("{adapter}");
    let mut rows = Vec::new();
    for file in &files {
        rows.push(time_program(&gpu, file, arguments)?);
    }
    if files.is_empty() || !names.is_empty() {
        rows.extend(time_cases(&gpu, &names, arguments)?);
    }
    if let Some(path) = &arguments.json {
        let report = json!({ "adapter": adapter, "commit": commit(), "rows": rows });
        std::fs::write(path, format!("{report:#}\n"))
            .with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(())
}

fn check_names(names: &[String]) -> Result<(), Usage> {
    for name in names {
        if Case::matching(std::slice::from_ref(name)).next().is_none() {
            let known = CASES.iter().map(|case| case.name).chain([SURVEY]);
            suggest::position("case", name, known).map_err(Usage::of)?;
        }
    }
    Ok(())
}

fn time_cases(gpu: &Gpu, names: &[String], arguments: &Arguments) -> Result<Vec<Value>> {
    let options = Options {
        library: library::book(),
        count: arguments.count,
        quick: arguments.quick,
    };
    let mut rows = Vec::new();
    for case in Case::matching(names) {
        if case.needs_browser() {
            println!(
                "{}: its baseline runs only in a browser; use scripts/bench",
                case.name
            );
        } else {
            let row = block_on(bench::run(gpu, case, &options)).context(case.name)?;
            println!("{row}");
            rows.push(json!(row));
        }
    }
    if names.iter().any(|name| name == SURVEY) {
        block_on(bench::survey(gpu, &options, |line| println!("{line}")))?;
    }
    Ok(rows)
}

fn time_program(gpu: &Gpu, file: &str, arguments: &Arguments) -> Result<Value> {
    let mut values = arguments.values.clone();
    if let Some(count) = arguments.count {
        values.push((COUNT.name.to_string(), count.to_string()));
    }
    let choice = Choice {
        name: file.to_owned(),
        preset: None,
        values,
        ranges: Vec::new(),
        size: arguments.size,
    };
    let (subject, settings) = choice.load()?;
    let lab = subject.open(settings, gpu, gpu.description())?;
    let [width, height] = choice.size();
    let mut stopwatch = Stopwatch::new(gpu, lab, View::new(width as f32, height as f32));
    let timing = block_on(stopwatch.time_frames(arguments.quick))?;
    // A program that has stopped does no work, and its time would mean nothing.
    subject.check_running(stopwatch.lab())?;

    let ms = timing.ms;
    let [least, most] = timing.spread;
    let figures = readout::line(stopwatch.lab(), &["workgroups", "invocations"]);
    println!("{file}: {ms:.3} ms a frame ({least:.3} to {most:.3})");
    println!("    {figures}, at {width} x {height}");
    Ok(json!({ "name": file, "ms": ms, "spread": timing.spread }))
}

/// The present commit of the checkout that this was built from, if that is still there.
fn commit() -> Option<String> {
    let output = std::process::Command::new("git")
        .args(["rev-parse", "HEAD"])
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .output()
        .ok()?;
    let commit = String::from_utf8_lossy(&output.stdout).trim().to_owned();
    output.status.success().then_some(commit)
}
