//! The setting up that the preprocessor shares with the scripts, so that a plain `mdbook serve`
//! works too.

use std::fs;
use std::io;
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

/// Installs the npm packages, unless those of this lock file are there already.
pub fn install_npm_packages(root: &Path) -> Result<()> {
    let lock = fs::read(root.join("package-lock.json"))?;
    let installed = root.join("node_modules/.installed-lock.json");
    if fs::read(&installed).is_ok_and(|installed| installed == lock) {
        return Ok(());
    }
    eprintln!("==> Installing the npm packages");
    let npm = which::which("npm").context("npm is missing; install Node.js 20 or later")?;
    let status = Command::new(npm)
        .args(["ci", "--include=dev", "--no-audit", "--no-fund"])
        .current_dir(root)
        .stdin(Stdio::null())
        // A preprocessor's standard output belongs to mdBook.
        .stdout(io::stderr())
        .status()
        .context("cannot run npm")?;
    ensure!(status.success(), "`npm ci` failed");
    Ok(fs::write(installed, lock)?)
}
