//! What the files in `scripts/` do.

#[cfg(test)]
mod circles;
mod setup;
mod shell;
mod test;

use std::process::ExitCode;

use anyhow::{Result, bail};

use shell::{cargo, command, program, run};

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let (task, rest) = match arguments.split_first() {
        Some((task, rest)) => (task.as_str(), rest),
        None => ("", [].as_slice()),
    };
    if let Err(error) = perform(task, rest) {
        eprintln!("error: {error:#}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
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
    let mdbook = setup::for_book()?;
    shell::say(&format!(
        "Running mdbook {action}. The first build compiles the labs, which takes a few minutes"
    ));
    run(program(mdbook).arg(action).args(arguments))
}
