//! `scripts/test`: every check, in the order that fails soonest.

use std::time::Instant;

use anyhow::{Result, ensure};

use crate::setup::{self, WASM};
use crate::shell::{cargo, command, root, run, say};

type Stage = (&'static str, fn() -> Result<()>);

const STAGES: [Stage; 3] = [("lint", lint), ("rust", rust), ("browser", browser)];

/// Runs the named stages, or all of them.
pub fn run_stages(chosen: &[String]) -> Result<()> {
    for name in chosen {
        ensure!(
            STAGES.iter().any(|(own, _)| own == name),
            "there is no stage `{name}`; choose from lint, rust and browser"
        );
    }
    setup::for_tests()?;
    // The browser tests need the site, and the JavaScript linters need the packages that building it installs.
    crate::book("build", &[])?;
    for (name, stage) in STAGES
        .into_iter()
        .filter(|(name, _)| chosen.is_empty() || chosen.iter().any(|one| one == name))
    {
        say(&format!("Stage: {name}"));
        let started = Instant::now();
        stage()?;
        say(&format!(
            "Stage {name} passed in {} s",
            started.elapsed().as_secs()
        ));
    }
    Ok(())
}

fn lint() -> Result<()> {
    run(&mut cargo("fmt --all --check"))?;
    run(&mut cargo(
        "clippy --locked --workspace --all-targets -- -D warnings",
    ))?;
    run(&mut cargo(&format!(
        "clippy --locked --package web --package bench --package desk --package dom --package worker --package starter --target {WASM} -- -D warnings"
    )))?;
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
    let files = std::fs::read_dir(root().join("demos/web/tests"))?
        .flatten()
        .map(|entry| entry.path());
    let mut files: Vec<_> = files
        .filter(|path| path.to_string_lossy().ends_with(".test.js"))
        .collect();
    files.sort();
    // One at a time: a software GPU uses every core.
    run(
        command("node --test --test-concurrency=1 --test-reporter=spec")?
            .args(files)
            .env("MDBOOK", setup::mdbook()?),
    )
}
