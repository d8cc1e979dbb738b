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
    // Unpacking keeps this date, and a server tells a returning browser "not modified" unless it
    // has moved on.
    let options =
        SimpleFileOptions::default().last_modified_time(zip::DateTime::default_for_write());
    let mut add = |name: &str, bytes: &[u8]| -> Result<()> {
        archive.start_file(format!("{FOLDER}/{name}"), options)?;
        Ok(archive.write_all(bytes)?)
    };
    for entry in WalkDir::new(site).sort_by_file_name() {
        let file = entry?.into_path();
        if file.is_file() {
            let name = file.strip_prefix(site)?.to_string_lossy();
            add(&name.replace('\\', "/"), &fs::read(&file)?)?;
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
        "tree --locked -p web -p editor -p worker -p bench --target {TARGET} -e \
         normal,no-proc-macro --prefix none"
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
    let metadata: Value = serde_json::from_str(&metadata)?;
    let packages = metadata["packages"]
        .as_array()
        .context("cargo lists no packages")?;
    let mut found = Vec::new();
    for package in packages {
        let field = |name: &str| package[name].as_str().unwrap_or_default();
        let version = format!("v{}", field("version"));
        let is_ours = package["source"].is_null();
        if !is_ours
            && linked.contains(&vec![field("name"), &version])
            && let Some(folder) = Path::new(field("manifest_path")).parent()
        {
            found.push((package.clone(), folder.to_owned()));
        }
    }
    Ok(found)
}

fn npm_packages(root: &Path) -> Result<Vec<(Value, PathBuf)>> {
    let list = output(
        Command::new(which::which("npm")?)
            .args(["ls", "--omit=dev", "--all", "--parseable"])
            .current_dir(root),
    )?;
    let mut found = Vec::new();
    // The first line is this project.
    for folder in list.lines().skip(1).map(PathBuf::from) {
        let manifest = serde_json::from_slice(&fs::read(folder.join("package.json"))?)?;
        found.push((manifest, folder));
    }
    Ok(found)
}
