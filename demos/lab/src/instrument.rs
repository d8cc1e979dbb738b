//! The readouts and diagrams that a lab can show.

use plan::{Device, Tier};
use text::number::grouped;

use crate::diagram::Diagram;

/// One figure in the line under the canvas.
#[derive(Debug)]
pub struct Readout {
    pub name: &'static str,
    pub label: &'static str,
}

impl Readout {
    pub const fn new(name: &'static str, label: &'static str) -> Self {
        Self { name, label }
    }
}

/// A diagram that a lab can show.
#[derive(Debug)]
pub struct Figure {
    pub name: &'static str,
    pub label: &'static str,
    /// In CSS pixels. The page keeps this room, so nothing shifts when data arrives.
    pub height: u32,
}

pub const DEVICE: Figure = Figure {
    name: "device",
    label: "What this device granted",
    height: 110,
};

pub fn device_diagram(device: &Device) -> Diagram {
    let runs_on = match (device.tier, device.software) {
        (Tier::WebGpu, false) => "a GPU",
        (Tier::WebGpu, true) => "the CPU, imitating a GPU",
        (tier, _) => tier.label(),
    };
    let facts = [
        (
            "Adapter",
            if device.name.is_empty() {
                "not disclosed".into()
            } else {
                device.name.clone()
            },
        ),
        ("Runs on", runs_on.into()),
        (
            "Largest binding",
            format!("{} MiB", grouped(device.largest_binding >> 20)),
        ),
        (
            "Particles in it",
            grouped(device.particles_a_binding().into()),
        ),
        (
            "Widest texture",
            format!("{} px", grouped(device.largest_texture_side.into())),
        ),
    ];
    Diagram::Facts(facts.map(|(name, value)| (name.to_owned(), value)).to_vec())
}
