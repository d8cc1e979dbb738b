//! Times any one lab, with no baseline to compare it against.

use lab::pace::median;
use lab::{Lab, View};
use particles::Gpu;

use crate::Error;
use crate::contender::Ours;
use crate::timing::{calibrate, rounds, time};

pub struct Stopwatch(Ours);

/// Milliseconds a frame.
pub struct Timing {
    pub ms: f32,
    /// The quickest and the slowest round.
    pub spread: [f32; 2],
}

impl Stopwatch {
    pub fn new(gpu: &Gpu, lab: Lab, view: View) -> Self {
        Self(Ours::running(gpu, lab, view))
    }

    pub fn lab(&self) -> &Lab {
        &self.0.lab
    }

    pub async fn time_frames(&mut self, quick: bool) -> Result<Timing, Error> {
        let (rounds, milliseconds) = rounds(quick);
        let frames = calibrate(&mut self.0, milliseconds).await?;
        let mut times = Vec::new();
        for _ in 0..rounds {
            times.push(time(&mut self.0, frames).await?);
        }
        Ok(Timing {
            ms: median(&mut times),
            spread: [times[0], times[rounds - 1]],
        })
    }
}
