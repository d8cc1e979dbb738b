//! How a demo is declared.

use crate::control::Control;
use crate::demos::CATALOGUE;
use crate::device::Device;
use crate::pace;
use crate::scene::Scene;
use crate::shader::File;
use crate::suggest::{self, Unknown};
use crate::tally;

/// Everything that the page, the command and the build know about a demo.
#[derive(Debug)]
pub struct Demo {
    pub name: &'static str,
    pub summary: &'static str,
    pub controls: &'static [Control],
    pub presets: &'static [Preset],
    /// What it measures, beyond the readouts that every demo has.
    pub readouts: &'static [Readout],
    pub diagrams: &'static [Figure],
    /// The labels of the panes, if the canvas is split into a square of four.
    pub panes: &'static [&'static str],
    /// The most particles that a device can hold.
    pub capacity: fn(&Device) -> u32,
    /// What one of its particles costs, where one of `flow`'s costs 1. A slow device starts with fewer.
    pub weight: u32,
    /// The file that the editor shows first.
    pub opens: &'static File,
    pub scene: fn() -> Box<dyn Scene>,
}

/// Named values for a few controls.
#[derive(Debug)]
pub struct Preset {
    pub label: &'static str,
    /// In the form of a link's query.
    pub query: &'static str,
}

/// One figure in the line under the canvas.
#[derive(Debug)]
pub struct Readout {
    pub name: &'static str,
    pub label: &'static str,
}

/// A diagram that a lab can show.
#[derive(Debug)]
pub struct Figure {
    pub name: &'static str,
    pub label: &'static str,
    /// In CSS pixels. The page keeps this room, so nothing shifts when data arrives.
    pub height: u32,
}

pub const fn count(most: f64, default: f64) -> Control {
    Control::number("count", "Particles", [1.0, most], 1.0, default)
}

/// Stands for any demo's count control, since settings are found by name.
pub const COUNT: Control = count(f64::MAX, 1.0);
/// Names all the cells of a demo's matrix at once.
pub const MATRIX: &str = "matrix";
/// A count stops at this until the reader turns on [`BEYOND`].
pub const USUAL_MOST: f64 = 32_000_000.0;
pub const BEYOND: Control = Control::switch("beyond", "Allow more than 32 million");
pub const SEED: Control = Control::number("seed", "Seed", [0.0, 999_999.0], 1.0, 1.0);
pub const HEAD_START: Control =
    Control::number("head-start", "Head start", [0.0, 20.0], 0.5, 0.0).in_units("s");
pub const PIXEL_RATIO: Control =
    Control::choice("pixel-ratio", "Pixel ratio", &["auto", "0.5", "1", "2"]);

impl Demo {
    pub fn named(name: &str) -> Result<&'static Self, Unknown> {
        Ok(CATALOGUE[suggest::position("demo", name, CATALOGUE.iter().map(|demo| demo.name))?])
    }

    pub fn cells(&self) -> impl Iterator<Item = &'static Control> + use<> {
        self.controls
            .iter()
            .filter(|control| control.cell().is_some())
    }

    pub fn comfortable_count(&self, device: &Device) -> u32 {
        device.comfortable_count / self.weight
    }

    pub fn control(&self, name: &str) -> Result<&'static Control, Unknown> {
        Ok(&self.controls[suggest::position(
            "control",
            name,
            self.controls.iter().map(|control| control.name),
        )?])
    }

    pub fn all_readouts(&self) -> impl Iterator<Item = &'static Readout> + Clone + use<> {
        tally::READOUTS.iter().chain(self.readouts)
    }

    pub fn readout(&self, name: &str) -> Result<&'static Readout, Unknown> {
        let found = self.all_readouts().find(|readout| readout.name == name);
        found.ok_or_else(|| {
            Unknown::among(
                "readout",
                name,
                self.all_readouts().map(|readout| readout.name),
            )
        })
    }

    pub fn diagram(&self, name: &str) -> Result<&'static Figure, Unknown> {
        let all = || {
            self.diagrams
                .iter()
                .chain([&Device::FIGURE, &pace::PASSES, &pace::COMPARISON])
        };
        all()
            .find(|figure| figure.name == name)
            .ok_or_else(|| Unknown::among("diagram", name, all().map(|figure| figure.name)))
    }
}
