//! The flags that choose what to run, and its settings.

use anyhow::Result;
use lab::{Demo, Settings};
use text::suggest;

use crate::Usage;
use crate::arguments::{assignment, size};
use crate::subject::Subject;

pub const USUAL_SIZE: [u32; 2] = [1280, 720];

#[derive(clap::Args)]
pub struct Choice {
    /// A demo from `particle-lab list`, or a program's .wgsl file
    #[arg(value_name = "DEMO_OR_FILE")]
    pub name: String,
    /// Start from a preset
    #[arg(long, value_name = "NAME")]
    pub preset: Option<String>,
    /// Set a control; may be repeated
    #[arg(long = "set", value_name = "NAME=VALUE", value_parser = assignment)]
    pub values: Vec<(String, String)>,
    /// Narrow a control's range, as a lab in the book can
    #[arg(long = "range", value_name = "NAME=MIN..MAX", value_parser = assignment)]
    pub ranges: Vec<(String, String)>,
    /// The picture's size in CSS pixels [default: 1280x720]
    #[arg(long, value_name = "WIDTHxHEIGHT", value_parser = size::<16>)]
    pub size: Option<[u32; 2]>,
}

impl Choice {
    pub fn load(&self) -> Result<(Subject, Settings)> {
        let subject = Subject::named(&self.name)?;
        let settings = self.settings(&subject.demo)?;
        Ok((subject, settings))
    }

    pub fn size(&self) -> [u32; 2] {
        self.size.unwrap_or(USUAL_SIZE)
    }

    fn settings(&self, demo: &Demo) -> Result<Settings, Usage> {
        let mut settings = demo.settings();
        for (name, range) in &self.ranges {
            settings.narrow(name, range).map_err(Usage::of)?;
        }
        let mut errors = Vec::new();
        if let Some(name) = &self.preset {
            errors = settings.set_query(preset_query(demo, name)?);
        }
        errors.extend(settings.set_all(&self.values));
        match errors.first() {
            Some(error) => Err(Usage::of(error)),
            None => Ok(settings),
        }
    }
}

fn preset_query(demo: &Demo, name: &str) -> Result<&'static str, Usage> {
    let labels = demo.presets.iter().map(|preset| preset.label);
    let same = labels
        .clone()
        .find(|label| label.eq_ignore_ascii_case(name));
    let position = suggest::position("preset", same.unwrap_or(name), labels).map_err(Usage::of)?;
    Ok(demo.presets[position].query)
}
