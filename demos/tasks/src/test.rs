//! `scripts/test`: every check, in the order that fails soonest.

use std::time::Instant;

use anyhow::{Result, ensure};

use crate::setup::{self, WASM};
use crate::shell::{cargo, command, program, root, run, say};

const BROWSER_CRATES: &[&str] = &[
    "web", "bench", "editor", "dom", "protocol", "worker", "starter",
];

struct Stage {
    name: &'static str,
    set_up: fn() -> Result<()>,
    run: fn() -> Result<()>,
}

const STAGES: [Stage; 3] = [
    Stage {
        name: "lint",
        set_up: setup::for_lint,
        run: lint,
    },
    Stage {
        name: "rust",
        set_up: setup::for_rust_tests,
        run: rust,
    },
    Stage {
        name: "browser",
        set_up: setup::for_browser_tests,
        run: browser,
    },
];

/// Runs the named stages, or all of them.
pub fn run_stages(names: &[String]) -> Result<()> {
    for name in names {
        ensure!(
            STAGES.iter().any(|stage| stage.name == name),
            "there is no stage `{name}`; choose from lint, rust and browser"
        );
    }
    let chosen = STAGES
        .iter()
        .filter(|stage| names.is_empty() || names.iter().any(|name| name == stage.name));
    // A missing package should stop the run now, and not some minutes in.
    for stage in chosen.clone() {
        (stage.set_up)()?;
    }
    for stage in chosen {
        say(&format!("Stage: {}", stage.name));
        let started = Instant::now();
        (stage.run)()?;
        let seconds = started.elapsed().as_secs();
        say(&format!("Stage {} passed in {seconds} s", stage.name));
    }
    Ok(())
}

fn lint() -> Result<()> {
    run(&mut cargo("fmt --all --check"))?;
    run(&mut cargo(
        "clippy --locked --workspace --all-targets -- -D warnings",
    ))?;
    let mut clippy = cargo(&format!("clippy --locked --target {WASM}"));
    for name in BROWSER_CRATES {
        clippy.args(["--package", name]);
    }
    run(clippy.args(["--", "-D", "warnings"]))?;
    run(&mut command("npm run --silent lint")?)
}

fn rust() -> Result<()> {
    let mut tests = cargo("test --locked --workspace");
    if let Some(driver) = setup::lavapipe() {
        tests.env("VK_DRIVER_FILES", driver);
    }
    run(&mut tests)
}

fn browser() -> Result<()> {
    let mdbook = setup::for_book()?;
    run(program(&mdbook).arg("build"))?;
    let files = std::fs::read_dir(root().join("demos/web/tests"))?
        .flatten()
        .map(|entry| entry.path());
    let mut files: Vec<_> = files
        .filter(|path| path.to_string_lossy().ends_with(".test.js"))
        .collect();
    files.sort();
    // A software GPU uses every core, but a second file fills the time when the first waits.
    run(
        command("node --test --test-concurrency=2 --test-reporter=spec")?
            .args(files)
            .env("MDBOOK", mdbook),
    )
}
