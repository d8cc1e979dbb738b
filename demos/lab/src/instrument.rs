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
    let adapter = match device.name.as_str() {
        "" => "not disclosed",
        name => name,
    };
    let mebibytes = grouped(device.largest_binding >> 20);
    let particles = grouped(device.particles_a_binding().into());
    let side = grouped(device.largest_texture_side.into());
    let facts = [
        ("Adapter", adapter.to_owned()),
        ("Runs on", runs_on.to_owned()),
        ("Largest binding", format!("{mebibytes} MiB")),
        ("Particles in it", particles),
        ("Widest texture", format!("{side} px")),
    ];
    Diagram::Facts(facts.map(|(name, value)| (name.to_owned(), value)).to_vec())
}
