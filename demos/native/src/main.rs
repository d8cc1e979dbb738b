//! The `particle-lab` command.

mod arguments;
mod bench;
mod check;
mod choice;
mod list;
mod readout;
mod run;
mod shot;
mod source;
mod subject;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;

use choice::Choice;

#[derive(Parser)]
#[command(name = "particle-lab", version, about)]
enum Command {
    /// List the demos, or one demo's or program's controls, presets, readouts and diagrams
    List {
        #[arg(value_name = "DEMO_OR_FILE")]
        name: Option<String>,
    },
    /// Open a demo or a program in a window. A program is reloaded when it is saved
    #[command(after_help = run::KEYS)]
    Run {
        #[command(flatten)]
        choice: Choice,
    },
    /// Run a demo or a program with no window, and save its last frame
    Shot {
        #[command(flatten)]
        choice: Choice,
        /// The picture to write: a .png or .jpg file
        #[arg(long, value_name = "FILE")]
        out: PathBuf,
        /// How many frames of 1/60 s to run
        #[arg(long, default_value_t = 180)]
        #[arg(value_parser = clap::value_parser!(u32).range(1..=216_000))]
        frames: u32,
    },
    /// Time a program's frames, or the demos' methods against their baselines
    Bench(bench::Arguments),
    /// Run a program or a compute shader on the CPU, and report races, overruns, divergent barriers
    /// and endless loops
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
        Command::List { name } => list::list(name.as_deref()).map(succeeded),
        Command::Run { choice } => run::run(&choice).map(succeeded),
        Command::Shot {
            choice,
            out,
            frames,
        } => shot::shot(&choice, &out, frames).map(succeeded),
        Command::Bench(arguments) => bench::bench(&arguments).map(succeeded),
        Command::Check(arguments) => check::check(&arguments),
    };
    match outcome {
        Ok(code) => code,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::from(if error.is::<Usage>() { 2 } else { 1 })
        }
    }
}
