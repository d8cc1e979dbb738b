//! The flags that choose a demo and its settings.

use std::sync::Arc;

use anyhow::{Result, bail};
use lab::standard::COUNT;
use lab::{Demo, Lab, Settings};
use plan::Device;
use text::suggest;

use crate::Usage;

#[derive(clap::Args)]
pub struct Choice {
    /// The demo; see `particle-lab list`
    demo: String,
    /// Start from a preset
    #[arg(long, value_name = "NAME")]
    preset: Option<String>,
    /// Set a control; may be repeated
    #[arg(long = "set", value_name = "NAME=VALUE", value_parser = assignment)]
    values: Vec<(String, String)>,
    /// Narrow a control's range, as a lab in the book can
    #[arg(long = "range", value_name = "NAME=MIN..MAX", value_parser = assignment)]
    ranges: Vec<(String, String)>,
    /// The picture's size in CSS pixels
    #[arg(long, value_name = "WIDTHxHEIGHT", default_value = "1280x720", value_parser = size)]
    pub size: [u32; 2],
}

pub fn assignment(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("expected NAME=VALUE")?;
    Ok((name.trim().to_owned(), value.to_owned()))
}

pub fn count(text: &str) -> Result<u32, String> {
    let value = text::number::parse(text, true).map_err(|problem| format!("`{text}` {problem}"))?;
    u32::try_from(value as i64)
        .ok()
        .filter(|&count| count > 0)
        .ok_or_else(|| format!("`{text}` is out of range"))
}

fn size(text: &str) -> Result<[u32; 2], &'static str> {
    let side = |text: &str| {
        text.trim()
            .parse()
            .ok()
            .filter(|side| (16..=4096).contains(side))
    };
    let sides = text
        .split_once(['x', 'X', '×'])
        .and_then(|(width, height)| Some([side(width)?, side(height)?]));
    sides.ok_or("expected WIDTHxHEIGHT, each from 16 to 4096")
}

impl Choice {
    pub fn demo(&self) -> Result<Arc<Demo>, Usage> {
        scenes::named(&self.demo).map_err(Usage::of)
    }

    pub fn settings(&self, demo: &Demo) -> Result<Settings, Usage> {
        let mut settings = demo.settings();
        for (name, range) in &self.ranges {
            settings.narrow(name, range).map_err(Usage::of)?;
        }
        if let Some(name) = &self.preset {
            let labels = demo.presets.iter().map(|preset| preset.label);
            let name = labels
                .clone()
                .find(|label| label.eq_ignore_ascii_case(name))
                .unwrap_or(name);
            let preset =
                &demo.presets[suggest::position("preset", name, labels).map_err(Usage::of)?];
            if let Some(error) = settings.set_query(preset.query).first() {
                return Err(Usage::of(error));
            }
        }
        let error = settings.set_all(&self.values).into_iter().next();
        error.map_or(Ok(settings), |error| Err(Usage::of(error)))
    }
}

/// A lab with exactly these settings. A page would lower the count and say so; a command must not guess.
pub fn lab(demo: Arc<Demo>, settings: Settings, device: Device) -> Result<Lab> {
    let wanted = settings.whole(&COUNT);
    let lab = Lab::new(demo, settings, library::book(), device);
    let held = lab.settings.whole(&COUNT);
    if held < wanted {
        bail!(
            "this device holds at most {held} particles of `{}`, not {wanted}",
            lab.demo().name
        );
    }
    Ok(lab)
}

/// The readout as one line.
pub fn readout(lab: &Lab, names: &[&str]) -> String {
    let readouts = lab
        .demo()
        .all_readouts()
        .filter(|readout| names.contains(&readout.name));
    let figures = readouts.filter_map(|readout| {
        Some(
            format!(
                "{} {}",
                lab.readings().reading(readout.name)?,
                readout.label
            )
            .trim_end()
            .to_owned(),
        )
    });
    figures.collect::<Vec<_>>().join(", ")
}
