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

    /// Browsers round timestamps, so a mean is finer than any one frame.
    /// The slowest frame may be a hiccup, and is left out.
    pub fn mean(&self) -> Timing {
        let slowest =
            (0..self.0.len()).max_by(|&a, &b| self.0[a].total.total_cmp(&self.0[b].total));
        let mut kept = self.0.clone();
        if let Some(slowest) = slowest
            && kept.len() >= 3
        {
            kept.remove(slowest);
        }
        let count = kept.len() as f32;
        let pass_mean = |pass: usize| kept.iter().map(|one| one.passes[pass]).sum::<f32>() / count;
        Timing {
            passes: std::array::from_fn(pass_mean),
            total: kept.iter().map(|one| one.total).sum::<f32>() / count,
        }
    }

    pub fn diagram(&self, clock: Clock) -> Diagram {
        let mean = self.mean();
        let mut bars = Vec::new();
        if clock == Clock::Device {
            for (pass, label) in LABELS.into_iter().enumerate() {
                let times = self.0.iter().map(|one| one.passes[pass]);
                bars.push(Bar::new(label, mean.passes[pass], times));
            }
        }
        let totals = self.0.iter().map(|one| one.total);
        bars.push(Bar::new("whole frame", mean.total, totals));
        let legend = "The mean of recent frames. The line runs from the quickest to the slowest.";
        Diagram::Bars {
            bars,
            note: clock.caveat().unwrap_or(legend).to_owned(),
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
                "This device has no timestamps, so this is frame time, \
                 which cannot fall below the screen's.",
            ),
            Self::Nonsense => Some(
                "This device's timestamps cannot be true, so this is frame time, \
                 which cannot fall below the screen's.",
            ),
        }
    }
}
