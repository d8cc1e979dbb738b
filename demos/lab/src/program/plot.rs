//! Shows the start of each buffer: as numbers in a diagram, and as dots if nothing else is shown.

use glam::Vec2;
use plan::{Plan, Sample};
use text::number::grouped;

use super::Program;
use super::show::{self, MARKS, Spot};
use super::storage::{Memory, Size};
use crate::diagram::Diagram;
use crate::instrument::Figure;
use crate::readings::Readings;
use crate::scene::Input;

pub const BUFFERS: Figure = Figure {
    name: "buffers",
    label: "The start of each buffer",
    height: 110,
};
pub const PROBE: &str = "buffers";
pub const WORDS_READ: u64 = 256;
const WORDS_PRINTED: usize = 8;
/// One for each buffer in turn.
const COLOURS: [[f32; 3]; 4] = [
    [0.1, 0.55, 1.0],
    [1.0, 0.42, 0.04],
    [0.16, 0.95, 0.35],
    [1.0, 0.1, 0.45],
];

#[derive(Default)]
pub struct Plot {
    /// The values that were last read from each buffer.
    series: Vec<Vec<f32>>,
}

/// The position and size of each buffer, textures aside.
fn buffers(memory: &Memory) -> Vec<(usize, u64)> {
    let mut buffers = Vec::new();
    for (position, size) in memory.sizes.iter().enumerate() {
        if let Size::Bytes(bytes) = *size {
            buffers.push((position, bytes));
        }
    }
    buffers
}

pub fn probe(memory: &Memory, plan: &mut Plan) {
    let mut spans = Vec::new();
    for (position, bytes) in buffers(memory) {
        spans.push(memory.id(position).bytes(0, bytes.min(4 * WORDS_READ)));
    }
    if !spans.is_empty() {
        plan.probe(PROBE, 0, spans);
    }
}

impl Plot {
    pub fn observe(
        &mut self,
        program: &Program,
        memory: &Memory,
        sample: &Sample,
        readings: &mut Readings,
    ) {
        let mut words = sample.values::<u32>().into_iter();
        let mut facts = Vec::new();
        self.series.clear();
        for ((position, bytes), span) in buffers(memory).into_iter().zip(&sample.probe.spans) {
            let storage = &program.storage[position];
            let mut values = Vec::new();
            for (at, word) in words.by_ref().take(span.size as usize / 4).enumerate() {
                if let Some(scalar) = storage.scalar_at(at) {
                    values.push((scalar, word));
                }
            }

            let printed = values
                .iter()
                .take(WORDS_PRINTED)
                .map(|(scalar, word)| scalar.print(*word));
            let mut text = printed.collect::<Vec<_>>().join(", ");
            if values.len() > WORDS_PRINTED {
                text += &format!(", … ({} bytes)", grouped(bytes));
            }
            facts.push((storage.name.to_string(), text));
            let numbers = values
                .iter()
                .map(|&(scalar, word)| scalar.value(word) as f32);
            self.series.push(numbers.collect());
        }
        readings.show(BUFFERS.name, Diagram::Facts(facts));
    }

    /// Each buffer has a band of the canvas, which runs from its least value up to its greatest.
    pub fn draw(&self, input: &Input, plan: &mut Plan) {
        let band = input.size.y / self.series.len().max(1) as f32;
        let mut spots = Vec::new();
        for (row, values) in self.series.iter().enumerate() {
            let colour = COLOURS[row % COLOURS.len()];
            let finite = values.iter().copied().filter(|value| value.is_finite());
            let least = finite.clone().fold(f32::MAX, f32::min);
            let span = (finite.fold(f32::MIN, f32::max) - least).max(f32::MIN_POSITIVE);
            let pitch = input.size.x / (values.len() + 1) as f32;
            for (column, value) in values.iter().enumerate() {
                if !value.is_finite() {
                    continue;
                }
                let down = row as f32 + 0.85 - 0.7 * (value - least) / span;
                let position = Vec2::new((column + 1) as f32 * pitch, down * band);
                spots.push(Spot {
                    position,
                    radius: (pitch / 2.0).clamp(2.0, 6.0),
                    colour,
                });
            }
        }
        let mut batches = Vec::new();
        if !spots.is_empty() {
            plan.table(MARKS, &spots);
            batches.push(show::spots(spots.len() as u32));
        }
        show::draw_plain(input, plan, batches);
    }
}
