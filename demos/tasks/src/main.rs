//! What the files in `scripts/` do.

mod setup;
mod shell;
mod test;

use std::process::ExitCode;

use anyhow::{Result, bail};

use shell::{cargo, command, run};

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let (task, rest) = arguments
        .split_first()
        .map_or(("", [].as_slice()), |(task, rest)| (task.as_str(), rest));
    perform(task, rest).map_or_else(
        |error| {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn perform(task: &str, arguments: &[String]) -> Result<()> {
    match task {
        "serve" | "build" => book(task, arguments),
        "test" => test::run_stages(arguments),
        "stills" | "exercises" => run(cargo("run --quiet --package preprocessor --")
            .arg(task)
            .args(arguments)),
        "package" => {
            book("build", &[])?;
            run(&mut cargo("run --quiet --package preprocessor -- package"))
        }
        "bench" => {
            book("build", &[])?;
            run(command("node demos/web/bench/bench.js")?.args(arguments))
        }
        _ => bail!("expected a task: serve, build, test, stills, exercises, bench or package"),
    }
}

fn book(action: &str, arguments: &[String]) -> Result<()> {
    let mut mdbook = setup::for_book()?;
    shell::say(&format!(
        "Running mdbook {action}. The first build compiles the labs, which takes a few minutes"
    ));
    run(mdbook.arg(action).args(arguments))
}
