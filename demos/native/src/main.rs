//! The `particle-lab` command.

mod bench;
mod check;
mod choice;
mod list;
mod shot;
mod window;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;

use choice::Choice;

#[derive(Parser)]
#[command(name = "particle-lab", version, about)]
enum Command {
    /// List the demos, or one demo's controls, presets, readouts and diagrams
    List { demo: Option<String> },
    /// Open a demo in a window
    #[command(after_help = window::KEYS)]
    Run {
        #[command(flatten)]
        choice: Choice,
    },
    /// Run a demo with no window, and save its last frame
    Shot {
        #[command(flatten)]
        choice: Choice,
        /// The picture to write: a .png or .jpg file
        #[arg(long, value_name = "FILE")]
        out: PathBuf,
        /// How many frames of 1/60 s to run
        #[arg(long, default_value_t = 180, value_parser = clap::value_parser!(u32).range(1..=216_000))]
        frames: u32,
    },
    /// Time the demos' methods against their baselines
    Bench(bench::Arguments),
    /// Run a compute shader on the CPU, and report races, overruns, divergent barriers and endless loops
    Check(check::Arguments),
}

/// A mistake in the command line, as opposed to a failure while running it.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct Usage(String);

impl Usage {
    fn of(error: impl ToString) -> Self {
        Self(error.to_string())
    }
}

fn main() -> ExitCode {
    let succeeded = |()| ExitCode::SUCCESS;
    let outcome = match Command::parse() {
        Command::List { demo } => list::list(demo.as_deref()).map(succeeded),
        Command::Run { choice } => window::run(&choice).map(succeeded),
        Command::Shot {
            choice,
            out,
            frames,
        } => shot::shot(&choice, &out, frames).map(succeeded),
        Command::Bench(arguments) => bench::bench(arguments).map(succeeded),
        Command::Check(arguments) => check::check(arguments),
    };
    outcome.unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::from(if error.is::<Usage>() { 2 } else { 1 })
    })
}
