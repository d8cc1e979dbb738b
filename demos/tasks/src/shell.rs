//! Runs other programs from the repository's root.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

pub fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .ancestors()
        .nth(2)
        .expect("this crate is two folders down")
        .to_owned()
}

pub fn say(message: &str) {
    eprintln!("==> {message}");
}

pub fn program(path: impl AsRef<Path>) -> Command {
    let mut command = Command::new(path.as_ref());
    command.current_dir(root());
    command
}

/// A program on the PATH, with arguments separated by spaces.
pub fn command(line: &str) -> Result<Command> {
    let (name, arguments) = line.split_once(' ').unwrap_or((line, ""));
    // `which` also finds Windows's `npm.cmd`, which `Command` alone would not.
    let mut command =
        program(which::which(name).with_context(|| format!("`{name}` is not on the PATH"))?);
    command.args(arguments.split_whitespace());
    Ok(command)
}

pub fn cargo(arguments: &str) -> Command {
    let mut command = program(std::env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    command.args(arguments.split_whitespace());
    command
}

pub fn run(command: &mut Command) -> Result<()> {
    let status = command
        .status()
        .with_context(|| format!("cannot run {command:?}"))?;
    ensure!(status.success(), "{command:?} failed");
    Ok(())
}

/// What a command printed, if it succeeded.
pub fn output(command: &mut Command) -> Option<String> {
    let output = command
        .output()
        .ok()
        .filter(|output| output.status.success())?;
    Some(String::from_utf8_lossy(&output.stdout).trim().to_owned())
}
