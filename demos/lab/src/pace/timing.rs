//! Recent frames' times, and how far they can be trusted.

use plan::Sample;
use plan::timing::Timing;

use crate::diagram::{Bar, Diagram};

const LABELS: [&str; 5] = ["compute", "fade and draw", "bloom", "composite", "readouts"];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Clock {
    #[default]
    Device,
    /// The time from one frame to the next, which cannot fall below the screen's.
    Missing,
    /// The same, because the device's timestamps cannot be true.
    Nonsense,
}

pub(super) fn read(sample: &Sample) -> Result<Timing, Clock> {
    let timing = sample.values::<Timing>().pop().ok_or(Clock::Missing)?;
    if timing.total >= 0.0 {
        Ok(timing)
    } else {
        Err(Clock::Nonsense)
    }
}

/// Some frames' timings.
#[derive(Clone, Default)]
pub struct Window(pub Vec<Timing>);

impl Window {
    /// Whether it has that many frames, or a few that have taken a quarter of a second.
    pub fn is_full(&self, frames: usize) -> bool {
        self.0.len() >= frames
            || (self.0.len() >= 3 && self.0.iter().map(|one| one.total).sum::<f32>() > 250.0)
    }

    /// Browsers round timestamps, so a mean is finer than any one frame. The slowest frame may be a hiccup, and is left out.
    pub fn mean(&self) -> Timing {
        let slowest =
            (0..self.0.len()).max_by(|&a, &b| self.0[a].total.total_cmp(&self.0[b].total));
        let kept = self
            .0
            .iter()
            .enumerate()
            .filter(|(at, _)| self.0.len() < 3 || Some(*at) != slowest);
        let mean = |part: &dyn Fn(&Timing) -> f32| {
            kept.clone().map(|(_, one)| part(one)).sum::<f32>() / kept.clone().count() as f32
        };
        Timing {
            passes: std::array::from_fn(|pass| mean(&|one| one.passes[pass])),
            total: mean(&|one| one.total),
        }
    }

    pub fn diagram(&self, clock: Clock) -> Diagram {
        let mean = self.mean();
        let bar = |label: &str, part: &dyn Fn(&Timing) -> f32| {
            Bar::new(label, part(&mean), self.0.iter().map(part))
        };
        let passes = (0..).zip(LABELS).filter(|_| clock == Clock::Device);
        let mut bars: Vec<Bar> = passes
            .map(|(pass, label)| bar(label, &|one| one.passes[pass]))
            .collect();
        bars.push(bar("whole frame", &|one| one.total));
        Diagram::Bars {
            bars,
            note: clock
                .caveat()
                .unwrap_or(
                    "The mean of recent frames. The line runs from the quickest to the slowest.",
                )
                .to_owned(),
        }
    }
}

impl Clock {
    /// Frame time feels a change only once the frames that were queued before it have run.
    pub(super) fn lag(self) -> usize {
        if self == Self::Device { 0 } else { 16 }
    }

    pub fn caveat(self) -> Option<&'static str> {
        match self {
            Self::Device => None,
            Self::Missing => Some(
                "This device has no timestamps, so this is frame time, which cannot fall below the screen's.",
            ),
            Self::Nonsense => Some(
                "This device's timestamps cannot be true, so this is frame time, which cannot fall below the screen's.",
            ),
        }
    }
}
