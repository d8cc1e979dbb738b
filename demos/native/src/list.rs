//! `particle-lab list`.

use std::io::Write;

use anyhow::Result;
use lab::control::{Control, Kind};
use lab::{Demo, instrument};
use scenes::catalogue;

use crate::Usage;

pub fn list(demo: Option<&str>) -> Result<()> {
    let lines = match demo {
        None => catalogue()
            .iter()
            .map(|demo| format!("{:<12}{}", demo.name, demo.summary))
            .collect(),
        Some(name) => describe(&*scenes::named(name).map_err(Usage::of)?),
    };
    Ok(writeln!(std::io::stdout(), "{}", lines.join("\n"))?)
}

fn describe(demo: &Demo) -> Vec<String> {
    let entry = |name: &str, text: &str| format!("  {name:<19}{text}");
    let mut lines = vec![demo.summary.to_owned(), "\nControls".to_owned()];
    lines.extend(
        demo.controls
            .iter()
            .map(|control| entry(&control.name, &allowed(control))),
    );
    lines.push("\nPresets".to_owned());
    lines.extend(
        demo.presets
            .iter()
            .map(|preset| entry(preset.label, preset.query)),
    );
    lines.push("\nReadouts".to_owned());
    lines.extend(
        demo.all_readouts()
            .map(|readout| entry(readout.name, readout.label)),
    );
    lines.push("\nDiagrams".to_owned());
    lines.extend(
        demo.diagrams
            .iter()
            .chain([&instrument::DEVICE])
            .map(|figure| entry(figure.name, figure.label)),
    );
    lines
}

fn allowed(control: &Control) -> String {
    let values = match control.kind {
        Kind::Number { range, unit, .. } => format!("{} to {} {unit}", range.min, range.max),
        Kind::Choice(options) => options.join(" | "),
        Kind::Switch { bug } => format!("off | on{}", if bug { ", a bug" } else { "" }),
    };
    format!(
        "{}: {} (default {})",
        control.label,
        values.trim_end(),
        control.print(control.default)
    )
}
