//! How a demo is declared.

use plan::{Device, Tier};
use text::Name;
use text::suggest::Unknown;

use crate::control::Control;
use crate::instrument::{self, Figure, Readout};
use crate::scene::Scene;
use crate::settings::Settings;
use crate::standard::{BEYOND, COUNT, USUAL_MOST};
use crate::{pace, tally};

/// Everything that the page, the command and the build know about a demo.
pub struct Demo {
    pub name: Name,
    pub summary: String,
    pub controls: Vec<Control>,
    pub presets: &'static [Preset],
    /// What it measures, beyond the readouts that every demo has.
    pub readouts: &'static [Readout],
    pub diagrams: &'static [Figure],
    /// The labels of the panes, if the canvas is split into a square of four.
    pub panes: &'static [&'static str],
    /// The most particles that a device can hold.
    pub capacity: fn(&Device) -> u32,
    /// What one of its particles costs, where one of `flow`'s costs 1.
    /// A slow device starts with fewer.
    pub weight: u32,
    /// The file that the editor shows first.
    pub opens: Name,
    pub scene: Box<dyn Fn() -> Box<dyn Scene> + Send + Sync>,
}

/// Named values for a few controls.
#[derive(Debug)]
pub struct Preset {
    pub label: &'static str,
    /// In the form of a link's query.
    pub query: &'static str,
}

impl Demo {
    /// Every control at its default.
    pub fn settings(&self) -> Settings {
        Settings::new(&self.controls)
    }

    /// Takes away what a device cannot hold, and what would make no difference on it.
    pub fn limit(&self, settings: &mut Settings, device: &Device) {
        let capacity = f64::from((self.capacity)(device));
        settings.limit(&COUNT, capacity);
        if capacity <= USUAL_MOST {
            settings.limit(&BEYOND, 0.0);
        }
        for control in &self.controls {
            if control.needs_webgpu && device.tier != Tier::WebGpu {
                settings.limit(control, 0.0);
            }
        }
    }

    /// The presets whose values all lie within these sliders.
    pub fn presets_within(&self, settings: &Settings) -> Vec<&'static Preset> {
        let fits = |preset: &&Preset| settings.clone().set_query(preset.query).is_empty();
        self.presets.iter().filter(fits).collect()
    }

    pub fn comfortable_count(&self, device: &Device) -> u32 {
        device.comfortable_count / self.weight
    }

    pub fn all_readouts(&self) -> impl Iterator<Item = &'static Readout> + Clone + use<> {
        tally::READOUTS.iter().chain(self.readouts)
    }

    pub fn readout(&self, name: &str) -> Result<&'static Readout, Unknown> {
        let names = self.all_readouts().map(|readout| readout.name);
        let found = self.all_readouts().find(|readout| readout.name == name);
        found.ok_or_else(|| Unknown::among("readout", name, names))
    }

    pub fn all_diagrams(&self) -> impl Iterator<Item = &'static Figure> + Clone + use<> {
        let standard = [&instrument::DEVICE, &pace::PASSES, &pace::COMPARISON];
        self.diagrams.iter().chain(standard)
    }

    pub fn diagram(&self, name: &str) -> Result<&'static Figure, Unknown> {
        let names = self.all_diagrams().map(|figure| figure.name);
        let found = self.all_diagrams().find(|figure| figure.name == name);
        found.ok_or_else(|| Unknown::among("diagram", name, names))
    }
}
