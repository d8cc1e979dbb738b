//! mdBook's `{{#include}}`, except that a missing file, anchor or line is an error.

use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use anyhow::{Context, Result, bail, ensure};

use regex::Regex;
use text::suggest::Unknown;

static ANCHOR: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"ANCHOR(_END)?:\s*([\w-]+)").expect("valid"));

/// The text that `path`, `path:anchor`, `path:line` or `path:first:last` names.
pub fn read(argument: &str, folder: &Path) -> Result<String> {
    let (written, part) = argument.split_once(':').unwrap_or((argument, ""));
    let path = folder.join(written);
    if let Some(unknown) = first_missing(&path) {
        bail!("cannot include {written}: {unknown}");
    }
    let text = fs::read_to_string(&path).with_context(|| format!("cannot include {written}"))?;
    let lines: Vec<&str> = text.trim_start_matches('\u{feff}').lines().collect();
    let is_anchor =
        part.contains(|character: char| !character.is_ascii_digit() && character != ':');
    let chosen = if is_anchor {
        anchored(&lines, part)
    } else {
        numbered(&lines, part)
    };
    let chosen = chosen.with_context(|| format!("in {written}"))?;
    let shown: Vec<&str> = chosen
        .iter()
        .copied()
        .filter(|line| !ANCHOR.is_match(line))
        .collect();
    Ok(textwrap::dedent(&shown.join("\n")))
}

/// The first part of a path that does not exist, with the nearest name that does.
fn first_missing(path: &Path) -> Option<Unknown> {
    let missing = path
        .ancestors()
        .take_while(|ancestor| !ancestor.exists())
        .last()?;
    let siblings = fs::read_dir(missing.parent()?).ok()?.flatten();
    let names: Vec<String> = siblings
        .map(|entry| entry.file_name().to_string_lossy().into_owned())
        .collect();
    Some(Unknown::among(
        "file or folder",
        &missing.file_name()?.to_string_lossy(),
        names.iter().map(String::as_str),
    ))
}

fn anchored<'a>(lines: &'a [&'a str], name: &str) -> Result<&'a [&'a str]> {
    let mut names = Vec::new();
    let mut start = None;
    let mut end = None;
    for (at, line) in lines.iter().enumerate() {
        let Some(mark) = ANCHOR.captures(line) else {
            continue;
        };
        names.push(mark[2].to_owned());
        if &mark[2] == name {
            let is_end = mark.get(1).is_some();
            let first = if is_end { &mut end } else { &mut start };
            first.get_or_insert(at);
        }
    }
    let start =
        start.ok_or_else(|| Unknown::among("anchor", name, names.iter().map(String::as_str)))?;
    let end = end
        .filter(|&end| end > start)
        .with_context(|| format!("the anchor `{name}` has no ANCHOR_END"))?;
    Ok(&lines[start..end])
}

fn numbered<'a>(lines: &'a [&'a str], range: &str) -> Result<&'a [&'a str]> {
    let (first, last) = range.split_once(':').unwrap_or((range, range));
    let number = |text: &str, missing: usize| {
        if text.is_empty() {
            Ok(missing)
        } else {
            text.parse()
        }
    };
    let first = number(first, 1)?;
    let last = number(last, lines.len())?;
    ensure!(
        1 <= first && first <= last && last <= lines.len(),
        "there are no lines {first} to {last}; the file has {}",
        lines.len()
    );
    Ok(&lines[first - 1..last])
}
