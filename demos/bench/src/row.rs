//! The result of one case.

use text::number::{fixed, grouped};

#[derive(Debug, serde::Serialize)]
pub struct Row {
    pub name: &'static str,
    pub count: u32,
    pub ms: f32,
    pub baseline_ms: f32,
    /// The quickest and the slowest round.
    pub spread: [f32; 2],
    pub baseline_spread: [f32; 2],
    pub bytes_a_particle: f32,
    /// What was compared before the timing, and how close it was.
    pub checked: String,
}

impl std::fmt::Display for Row {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        let figure =
            |ms: f32, [least, most]: [f32; 2]| format!("{ms:.3} ms ({least:.3} to {most:.3})");
        write!(
            formatter,
            "{}, {}: {} against {}, {} times as fast\n    {:.1} bytes a particle; {}",
            self.name,
            grouped(self.count.into()),
            figure(self.ms, self.spread),
            figure(self.baseline_ms, self.baseline_spread),
            fixed((self.baseline_ms / self.ms).into(), 2),
            self.bytes_a_particle,
            self.checked
        )
    }
}
