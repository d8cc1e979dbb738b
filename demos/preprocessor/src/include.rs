//! mdBook's `{{#include}}`, except that a missing file, anchor or line is an error.

use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use anyhow::{Context, Result, bail, ensure};
use maud::html;
use regex::Regex;
use text::suggest::Unknown;

use crate::directive::Directive;
use crate::{Edit, Fence, Problem, highlight};

static ANCHOR: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"ANCHOR(_END)?:\s*([\w-]+)").expect("valid"));

/// Fills in a fenced block's includes, names their file above it, and highlights it if it is WGSL.
pub fn listing(fence: &Fence, markdown: &str, folder: &Path, root: &Path) -> Edit {
    let body = &markdown[fence.body.clone()];
    let (mut code, mut copied, mut files) = (String::new(), 0, Vec::new());
    for directive in Directive::all_in(body).filter(|directive| directive.name == "include") {
        let text = read(directive.argument, folder)
            .map_err(|error| Problem::new(directive.range.start, format!("{error:#}")))?;
        code.extend([&body[copied..directive.range.start], &text]);
        copied = directive.range.end;
        files.push(from_root(directive.argument, folder, root));
    }
    code += &body[copied..];
    files.dedup();

    let block = if fence.language == "wgsl" {
        highlight::block(&code).into_string() + "\n"
    } else {
        [
            &markdown[fence.whole.start..fence.body.start],
            &code,
            &markdown[fence.body.end..fence.whole.end],
        ]
        .concat()
    };
    let caption =
        html! { @if !files.is_empty() { div.listing-source { (files.join(", ")) } "\n\n" } };
    Ok((fence.whole.clone(), caption.into_string() + &block))
}

fn from_root(argument: &str, folder: &Path, root: &Path) -> String {
    let written = argument.split(':').next().unwrap_or_default();
    let relative = || {
        Some(
            folder
                .join(written)
                .canonicalize()
                .ok()?
                .strip_prefix(root.canonicalize().ok()?)
                .ok()?
                .to_owned(),
        )
    };
    relative().map_or_else(
        || written.to_owned(),
        |path| path.to_string_lossy().replace('\\', "/"),
    )
}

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
    }
    .with_context(|| format!("in {written}"))?;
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
    let marks = || {
        lines
            .iter()
            .enumerate()
            .filter_map(|(at, line)| Some((at, ANCHOR.captures(line)?)))
    };
    let find = |ending: bool| {
        marks()
            .find(|(_, mark)| mark.get(1).is_some() == ending && &mark[2] == name)
            .map(|(at, _)| at)
    };
    let start = find(false).ok_or_else(|| {
        Unknown::among(
            "anchor",
            name,
            marks().filter_map(|(_, mark)| Some(mark.get(2)?.as_str())),
        )
    })?;
    let end = find(true)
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
    let (first, last) = (number(first, 1)?, number(last, lines.len())?);
    ensure!(
        1 <= first && first <= last && last <= lines.len(),
        "there are no lines {first} to {last}; the file has {}",
        lines.len()
    );
    Ok(&lines[first - 1..last])
}
