//! `{{#calc}}`, `{{#readout}}` and `{{#include}}` in prose: numbers are computed, never typed.

use std::ops::Range;
use std::path::Path;
use std::sync::{Arc, LazyLock};

use anyhow::{Context, Result, bail, ensure};
use lab::clock::NOMINAL_FRAME;
use lab::formula::Formula;
use lab::{Lab, View};
use plan::Device;
use regex::Regex;
use text::number;
use text::suggest::Unknown;
use wgsl::Library;

use crate::edit::{Edit, Problem};
use crate::include;

static DIRECTIVE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\\?\{\{\s*#(\w+)\s+([^}]*?)\s*\}\}").expect("valid"));
const OURS: [&str; 3] = ["calc", "readout", "include"];
const MDBOOKS: [&str; 3] = ["title", "playground", "rustdoc_include"];

pub struct Directive<'a> {
    pub range: Range<usize>,
    pub name: &'a str,
    pub argument: &'a str,
}

impl<'a> Directive<'a> {
    /// Skips those escaped with a backslash, which mdBook unescapes afterwards.
    pub fn all_in(text: &'a str) -> impl Iterator<Item = Self> {
        DIRECTIVE
            .captures_iter(text)
            .filter(|found| !found[0].starts_with('\\'))
            .map(|found| {
                let (_, [name, argument]) = found.extract();
                Self {
                    range: found.get_match().range(),
                    name,
                    argument,
                }
            })
    }

    /// What it stands for.
    fn text(&self, folder: &Path, library: &Arc<Library>) -> Result<String> {
        match self.name {
            "calc" => calculate(self.argument),
            "readout" => readout(self.argument, library),
            "include" => include::read(self.argument, folder),
            other => {
                let known = OURS.into_iter().chain(MDBOOKS);
                Err(Unknown::among("directive", other, known).into())
            }
        }
    }
}

pub fn expand_all(
    markdown: &str,
    folder: &Path,
    library: &Arc<Library>,
) -> impl Iterator<Item = Edit> {
    Directive::all_in(markdown)
        .filter(|directive| !MDBOOKS.contains(&directive.name))
        .map(move |directive| match directive.text(folder, library) {
            Ok(text) => Ok((directive.range, text)),
            Err(error) => Err(Problem::new(directive.range.start, format!("{error:#}"))),
        })
}

/// `EXPRESSION`, which must give a whole number, or `EXPRESSION : DECIMALS`.
fn calculate(argument: &str) -> Result<String> {
    let (expression, decimals) = match argument.split_once(':') {
        Some((expression, places)) => (expression, Some(places.trim())),
        None => (argument, None),
    };
    let formula = Formula::parse(expression, &[])
        .with_context(|| format!("cannot calculate `{expression}`"))?;
    let value = formula.evaluate(&|_| f64::NAN);
    ensure!(value.is_finite(), "`{expression}` gives {value}");
    let decimals = match decimals {
        Some(places) => places
            .parse::<u8>()
            .with_context(|| format!("`{places}` is not a number of decimals"))?,
        None if (value - value.round()).abs() < 1e-9 => 0,
        None => {
            bail!("`{expression}` gives {value}; say how to round it, as in `{expression} : 2`")
        }
    };
    Ok(number::fixed(value, decimals.into()))
}

/// `DEMO READOUT name=value ...`: what the lab would show on a steady frame, with WebGPU's default
/// limits.
fn readout(argument: &str, library: &Arc<Library>) -> Result<String> {
    let mut words = argument.split_whitespace();
    let demo = scenes::named(words.next().unwrap_or_default())?;
    let wanted = words
        .next()
        .context("expected DEMO READOUT name=value ...")?;
    let name = demo.readout(wanted)?.name;
    let mut settings = demo.settings();
    for assignment in words {
        let (control, value) = assignment
            .split_once('=')
            .with_context(|| format!("expected name=value, not `{assignment}`"))?;
        settings.set(control, value)?;
    }
    let mut lab = Lab::new(demo, settings, library.clone(), Device::default());
    for _ in 0..2 {
        lab.frame(NOMINAL_FRAME, View::new(750.0, 420.0));
    }
    Ok(lab
        .readings()
        .reading(name)
        .with_context(|| format!("`{name}` is measured on a GPU, so the build cannot know it"))?
        .to_string())
}
