//! `particle-lab check`.

use std::fs::File;
use std::io::{BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use analysis::MOST_SOURCE_BYTES;
use anyhow::Result;
use interpreter::{Contents, DEFAULT_BUDGET, Report, Request, Schedule};
use text::number;

use crate::Usage;
use crate::choice::{assignment, count};

/// Enough for the parser's recursion at the deepest nesting allowed, even unoptimised.
const STACK_BYTES: usize = 256 << 20;

#[derive(clap::Args)]
pub struct Arguments {
    /// The WGSL file
    file: PathBuf,
    /// How many workgroups to dispatch
    #[arg(long, value_name = "X[,Y[,Z]]", value_parser = workgroups, required_unless_present = "indirect")]
    workgroups: Option<[u32; 3]>,
    /// Take the workgroup counts from the first three words of this buffer instead
    #[arg(long, value_name = "BUFFER", conflicts_with = "workgroups")]
    indirect: Option<String>,
    /// The size of each storage buffer that is given no list, in 32-bit words
    #[arg(long, value_name = "N", value_parser = count)]
    words: Option<u32>,
    /// Contents for a storage or uniform buffer, in its declared types: a list such as 7,-1,0.5 (0xff gives bits), or zeros, counting, small, random or floats
    #[arg(long = "buffer", visible_alias = "uniform", value_name = "NAME=CONTENTS", value_parser = contents)]
    buffers: Vec<(String, Contents)>,
    /// The function to run, if there are several and none is `main`
    #[arg(long, value_name = "NAME")]
    entry: Option<String>,
    /// Set an `override` constant
    #[arg(long = "set", visible_alias = "override", value_name = "NAME=VALUE", value_parser = constant)]
    overrides: Vec<(String, f64)>,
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
}

fn workgroups(text: &str) -> Result<[u32; 3], String> {
    let (parts, mut counts) = (
        text.split([',', 'x']).map(str::trim).collect::<Vec<_>>(),
        [1; 3],
    );
    if parts.len() > 3
        || parts
            .iter()
            .any(|part| part.len() > 1 && part.starts_with('0'))
    {
        return Err("expected X, X,Y or X,Y,Z, with no thousands separators".to_owned());
    }
    for (count, part) in counts.iter_mut().zip(parts) {
        *count = part
            .parse()
            .map_err(|_| format!("`{part}` is not a count of workgroups"))?;
    }
    Ok(counts)
}

fn constant(text: &str) -> Result<(String, f64), String> {
    let (name, value) = assignment(text)?;
    let truth = value.trim().parse::<bool>().map(f64::from);
    Ok((
        name,
        truth
            .or_else(|_| number::parse(&value, false))
            .map_err(|problem| format!("`{value}` {problem}"))?,
    ))
}

fn contents(text: &str) -> Result<(String, Contents), String> {
    let (name, value) = assignment(text)?;
    Ok((name, value.parse()?))
}

fn read(path: &Path) -> Result<String, Usage> {
    let refuse =
        |cause: &dyn std::fmt::Display| Usage(format!("cannot read {}: {cause}", path.display()));
    let mut bytes = Vec::new();
    // Twice the limit, since UTF-16 takes two bytes where UTF-8 takes one.
    File::open(path)
        .and_then(|file| {
            file.take(2 * MOST_SOURCE_BYTES as u64 + 4)
                .read_to_end(&mut bytes)
        })
        .map_err(|error| refuse(&error))?;
    let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
    if text.len() > MOST_SOURCE_BYTES {
        return Err(refuse(&format!(
            "it is over the limit of {} KiB",
            MOST_SOURCE_BYTES >> 10
        )));
    }
    Ok(text.into_owned())
}

pub fn check(arguments: Arguments) -> Result<ExitCode> {
    let text = read(&arguments.file)?;
    let seed = arguments.seed;
    let request = Request {
        workgroups: arguments.workgroups.unwrap_or_default(),
        indirect: arguments.indirect,
        words: arguments.words,
        contents: arguments.buffers,
        entry_point: arguments.entry,
        overrides: arguments.overrides,
        schedule: arguments
            .lanes
            .map_or(Schedule::from_seed(seed), |width| Schedule::Seeded {
                seed,
                width,
            }),
        budget: arguments.budget,
    };
    let checking = std::thread::Builder::new()
        .stack_size(STACK_BYTES)
        .spawn(move || interpreter::check(&text, &request))?;
    let report = checking
        .join()
        .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        .map_err(Usage::of)?;

    let mut out = BufWriter::new(std::io::stdout());
    if arguments.json {
        serde_json::to_writer(&mut out, &report)?;
        writeln!(out)?;
    } else {
        print(&report, &arguments.file, &mut out)?;
    }
    out.flush()?;
    Ok(ExitCode::from(u8::from(!report.findings.is_empty())))
}

fn print(report: &Report, file: &Path, out: &mut impl Write) -> std::io::Result<()> {
    for finding in &report.findings {
        writeln!(
            out,
            "{}:{}: {}: {}",
            file.display(),
            finding.line,
            finding.kind.name(),
            finding.message
        )?;
    }
    if report.findings.is_empty() {
        writeln!(out, "{}: {}", file.display(), report.all_clear())?;
    }
    for (name, values) in &report.printed {
        writeln!(out, "{name} = {values}")?;
    }
    Ok(())
}
