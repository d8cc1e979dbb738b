//! `particle-lab list`.

use std::io::Write;

use anyhow::Result;
use lab::Demo;
use lab::control::{Control, Kind};

use scenes::catalogue;

use crate::subject::Subject;

pub fn list(name: Option<&str>) -> Result<()> {
    let mut out = std::io::stdout();
    match name {
        Some(name) => describe(&Subject::named(name)?.demo, &mut out)?,
        None => {
            for demo in catalogue() {
                writeln!(out, "{:<12}{}", demo.name, demo.summary)?;
            }
        }
    }
    Ok(())
}

fn describe(demo: &Demo, out: &mut impl Write) -> std::io::Result<()> {
    let entry = |name: &str, text: &str| format!("  {name:<18} {text}\n");
    let controls = demo
        .controls
        .iter()
        .map(|control| entry(&control.name, &allowed(control)));
    let presets = demo
        .presets
        .iter()
        .map(|preset| entry(preset.label, preset.query));
    let readouts = demo
        .all_readouts()
        .map(|readout| entry(readout.name, readout.label));
    let diagrams = demo
        .all_diagrams()
        .map(|figure| entry(figure.name, figure.label));
    let sections: [(&str, String); 4] = [
        ("Controls", controls.collect()),
        ("Presets", presets.collect()),
        ("Readouts", readouts.collect()),
        ("Diagrams", diagrams.collect()),
    ];
    writeln!(out, "{}", demo.summary)?;
    for (heading, entries) in sections {
        if !entries.is_empty() {
            write!(out, "\n{heading}\n{entries}")?;
        }
    }
    Ok(())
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
