//! `particle-lab check`.

use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Result;
use compiler::program::{self, CheckOptions};
use interpreter::{Contents, DEFAULT_BUDGET, Report, Request, Schedule};
use text::number;

use crate::arguments::{assignment, count, size};
use crate::{Usage, source};

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("launch").args(["workgroups", "indirect"]))]
pub struct Arguments {
    /// The WGSL file: a program, or any compute shader
    file: PathBuf,
    /// Set a program's control, or a kernel's `override` constant; may be repeated
    #[arg(long = "set", visible_alias = "override")]
    #[arg(value_name = "NAME=VALUE", value_parser = assignment)]
    values: Vec<(String, String)>,
    /// Chooses the order of lanes and workgroups, and the lane width
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// How many lanes move in step, instead of the seed's choice
    #[arg(long, value_name = "WIDTH", value_parser = clap::value_parser!(u32).range(1..=256))]
    lanes: Option<u32>,
    /// How many instructions a wave may run before its loop is judged endless
    #[arg(long, value_name = "N", default_value_t = DEFAULT_BUDGET)]
    budget: u64,
    /// Print the findings and every storage buffer as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    program: ProgramArguments,
    #[command(flatten)]
    kernel: KernelArguments,
}

#[derive(clap::Args)]
#[command(next_help_heading = "For a program")]
struct ProgramArguments {
    /// How many frames to run after its start [default: 3]
    #[arg(long, value_name = "N", conflicts_with = "launch")]
    #[arg(value_parser = clap::value_parser!(u32).range(..=10_000))]
    frames: Option<u32>,
    /// Its width and height [default: 37x23]
    #[arg(long, value_name = "WIDTHxHEIGHT", conflicts_with = "launch", value_parser = size::<1>)]
    size: Option<[u32; 2]>,
}

#[derive(clap::Args)]
#[command(next_help_heading = "For one dispatch of a kernel")]
struct KernelArguments {
    /// How many workgroups to dispatch
    #[arg(long, value_name = "X[,Y[,Z]]", value_parser = workgroups)]
    workgroups: Option<[u32; 3]>,
    /// Take the workgroup counts from the first three words of this buffer instead
    #[arg(long, value_name = "BUFFER")]
    indirect: Option<String>,
    /// The size of each storage buffer that is given no list, in 32-bit words
    #[arg(long, value_name = "N", requires = "launch", value_parser = count)]
    words: Option<u32>,
    /// Contents for a storage or uniform buffer, in its declared types: a list such as 7,-1,0.5
    /// (0xff gives bits), or zeros, counting, small, random or floats
    #[arg(
        long = "buffer",
        visible_alias = "uniform",
        value_name = "NAME=CONTENTS"
    )]
    #[arg(requires = "launch", value_parser = contents)]
    buffers: Vec<(String, Contents)>,
    /// The function to run, if there are several and none is `main`
    #[arg(long, value_name = "NAME", requires = "launch")]
    entry: Option<String>,
}

fn workgroups(text: &str) -> Result<[u32; 3], String> {
    let parts: Vec<&str> = text.split([',', 'x']).map(str::trim).collect();
    let has_leading_zero = |part: &&str| part.len() > 1 && part.starts_with('0');
    if parts.len() > 3 || parts.iter().any(has_leading_zero) {
        return Err("expected X, X,Y or X,Y,Z, with no thousands separators".to_owned());
    }
    let mut counts = [1; 3];
    for (count, part) in counts.iter_mut().zip(parts) {
        *count = part
            .parse()
            .map_err(|_| format!("`{part}` is not a count of workgroups"))?;
    }
    Ok(counts)
}

fn contents(text: &str) -> Result<(String, Contents), String> {
    let (name, value) = assignment(text)?;
    Ok((name, value.parse()?))
}

fn constant(name: &str, text: &str) -> Result<f64, Usage> {
    if let Ok(truth) = text.trim().parse::<bool>() {
        return Ok(truth.into());
    }
    number::parse(text, false).map_err(|problem| Usage(format!("--set {name}: `{text}` {problem}")))
}

pub fn check(arguments: &Arguments) -> Result<ExitCode> {
    let file = &arguments.file;
    let text = source::read(file)?;
    let KernelArguments {
        workgroups,
        indirect,
        ..
    } = &arguments.kernel;
    let (report, conditions) = if workgroups.is_some() || indirect.is_some() {
        (check_kernel(arguments, &text)?, None)
    } else if program::is_program(&text) {
        check_program(arguments, &text)?
    } else {
        let advice = "has no `//!` header, so say how to dispatch it, as in `--workgroups 4`";
        return Err(Usage(format!("{} {advice}", file.display())).into());
    };

    let mut out = BufWriter::new(std::io::stdout());
    if arguments.json {
        serde_json::to_writer(&mut out, &report)?;
        writeln!(out)?;
    } else {
        print(&report, conditions, file, &mut out)?;
    }
    out.flush()?;
    if report.findings.is_empty() {
        Ok(ExitCode::SUCCESS)
    } else {
        Ok(ExitCode::FAILURE)
    }
}

fn schedule(&Arguments { seed, lanes, .. }: &Arguments) -> Schedule {
    match lanes {
        Some(width) => Schedule::Seeded { seed, width },
        None => Schedule::from_seed(seed),
    }
}

fn check_kernel(arguments: &Arguments, text: &str) -> Result<Report, Usage> {
    let mut overrides = Vec::new();
    for (name, value) in &arguments.values {
        overrides.push((name.clone(), constant(name, value)?));
    }
    let kernel = &arguments.kernel;
    let request = Request {
        workgroups: kernel.workgroups.unwrap_or_default(),
        indirect: kernel.indirect.clone(),
        words: kernel.words,
        contents: kernel.buffers.clone(),
        entry_point: kernel.entry.clone(),
        overrides,
        schedule: schedule(arguments),
        budget: arguments.budget,
    };
    source::with_deep_stack(|| interpreter::check(text, &request)).map_err(Usage::of)
}

/// Also says what was run, if anything was.
fn check_program(arguments: &Arguments, text: &str) -> Result<(Report, Option<String>), Usage> {
    let usual = CheckOptions::default();
    let options = CheckOptions {
        frames: arguments.program.frames.unwrap_or(usual.frames),
        size: arguments.program.size.unwrap_or(usual.size),
        values: arguments.values.clone(),
        schedule: schedule(arguments),
        budget: arguments.budget,
        ..usual
    };
    let checked = source::with_deep_stack(|| program::check(text, &library::book(), &options));
    let checked = checked.map_err(Usage::of)?;
    Ok((checked.report, checked.conditions))
}

fn print(
    report: &Report,
    conditions: Option<String>,
    file: &Path,
    out: &mut impl Write,
) -> std::io::Result<()> {
    for finding in &report.findings {
        writeln!(out, "{}", source::describe(file, finding))?;
    }
    if report.findings.is_empty() {
        writeln!(out, "{}: {}", file.display(), report.all_clear())?;
    }
    if let Some(conditions) = conditions {
        writeln!(out, "Ran {conditions}.")?;
    }
    for (name, values) in &report.printed {
        writeln!(out, "{name} = {values}")?;
    }
    Ok(())
}
