//! `scripts/package`: the built site as one archive, with the licences of what is in it.

use std::collections::BTreeSet;
use std::fmt::Write as _;
use std::fs::{self, File};
use std::io::Write as _;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use walkdir::WalkDir;
use zip::write::SimpleFileOptions;

use crate::bundle::{TARGET, cargo};

const FOLDER: &str = "particle-lab";

pub fn write(root: &Path, site: &Path, to: &Path) -> Result<()> {
    let mut archive = zip::ZipWriter::new(File::create(to)?);
    // Unpacking keeps this date, and a server tells a returning browser "not modified" unless it has moved on.
    let options =
        SimpleFileOptions::default().last_modified_time(zip::DateTime::default_for_write());
    let mut add = |name: &str, bytes: &[u8]| -> Result<()> {
        archive.start_file(format!("{FOLDER}/{name}"), options)?;
        Ok(archive.write_all(bytes)?)
    };
    for entry in WalkDir::new(site).sort_by_file_name() {
        let file = entry?.into_path();
        if file.is_file() {
            add(
                &file
                    .strip_prefix(site)?
                    .to_string_lossy()
                    .replace('\\', "/"),
                &fs::read(&file)?,
            )?;
        }
    }
    for (name, file) in [
        ("LICENSE-MIT", "LICENSE-MIT"),
        ("LICENSE-APACHE", "LICENSE-APACHE"),
        ("HOSTING.txt", "docs/hosting.md"),
    ] {
        add(name, &fs::read(root.join(file))?)?;
    }
    add("THIRD-PARTY-LICENCES.txt", licences(root)?.as_bytes())?;
    archive.finish()?;
    Ok(())
}

fn output(command: &mut Command) -> Result<String> {
    let output = command
        .output()
        .with_context(|| format!("cannot run {command:?}"))?;
    ensure!(
        output.status.success(),
        "{command:?} failed: {}",
        String::from_utf8_lossy(&output.stderr)
    );
    Ok(String::from_utf8(output.stdout)?)
}

fn licences(root: &Path) -> Result<String> {
    let mut text = include_str!("other-licences.txt").to_owned();
    for (manifest, folder) in crates(root)?.into_iter().chain(npm_packages(root)?) {
        let field = |name: &str| manifest[name].as_str().unwrap_or_default().to_owned();
        write!(
            text,
            "\n{}\n{} {}: {}\n",
            "=".repeat(80),
            field("name"),
            field("version"),
            field("license")
        )?;
        let files = WalkDir::new(folder)
            .max_depth(1)
            .sort_by_file_name()
            .into_iter()
            .flatten();
        for file in files.filter(|file| file.file_type().is_file()) {
            let name = file.file_name().to_string_lossy().to_uppercase();
            if ["LICEN", "COPYING", "COPYRIGHT", "NOTICE"]
                .iter()
                .any(|start| name.starts_with(start))
            {
                write!(text, "\n{}", fs::read_to_string(file.path())?)?;
            }
        }
    }
    Ok(text)
}

/// Each crate that is linked into the wasm, and its folder.
fn crates(root: &Path) -> Result<Vec<(Value, PathBuf)>> {
    let tree = format!(
        "tree --locked -p web -p editor -p worker -p bench --target {TARGET} -e normal,no-proc-macro --prefix none"
    );
    let tree = output(cargo(root).args(tree.split(' ')))?;
    let linked: BTreeSet<Vec<&str>> = tree
        .lines()
        .map(|line| line.split(' ').take(2).collect())
        .collect();
    let metadata = output(cargo(root).args([
        "metadata",
        "--locked",
        "--format-version=1",
        "--filter-platform",
        TARGET,
    ]))?;
    let packages: Vec<Value> =
        serde_json::from_value(serde_json::from_str::<Value>(&metadata)?["packages"].take())?;
    let theirs = packages
        .into_iter()
        .filter(|package| !package["source"].is_null())
        .filter_map(|package| {
            let version = format!("v{}", package["version"].as_str()?);
            let folder = Path::new(package["manifest_path"].as_str()?)
                .parent()?
                .to_owned();
            linked
                .contains(&vec![package["name"].as_str()?, &version])
                .then_some((package.clone(), folder))
        });
    Ok(theirs.collect())
}

fn npm_packages(root: &Path) -> Result<Vec<(Value, PathBuf)>> {
    let list = output(
        Command::new(which::which("npm")?)
            .args(["ls", "--omit=dev", "--all", "--parseable"])
            .current_dir(root),
    )?;
    // The first line is this project.
    let read = |folder: &str| {
        Ok((
            serde_json::from_slice(&fs::read(Path::new(folder).join("package.json"))?)?,
            folder.into(),
        ))
    };
    list.lines().skip(1).map(read).collect()
}
