//! Times our methods against their baselines, on the labs' own scenes and executor.

#[cfg(target_arch = "wasm32")]
mod browser;
mod cases;
mod check;
mod contender;
mod row;
mod stopwatch;
mod survey;
mod timing;

use std::sync::Arc;

use lab::pace::median;
use particles::Gpu;
use wgsl::Library;

pub use cases::{CASES, Case};
use contender::{Contender, Ours};
pub use row::Row;
pub use stopwatch::{Stopwatch, Timing};
pub use survey::survey;
use timing::{calibrate, rounds, time};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Gpu(#[from] particles::Error),
    #[error("{0}")]
    Unfit(String),
    #[error("the two sides do not do the same work: {0}")]
    Differ(String),
}

#[derive(Clone, Debug)]
pub struct Options {
    /// The book's shaders.
    pub library: Arc<Library>,
    /// Instead of the case's own, which is cut down on a software adapter.
    pub count: Option<u32>,
    /// A small picture and few frames, to show that a case runs. Its times mean nothing.
    pub quick: bool,
}

/// Runs a case whose baseline is ours too.
pub async fn run(gpu: &Gpu, case: &'static Case, options: &Options) -> Result<Row, Error> {
    let baseline = case
        .baseline
        .ok_or_else(|| Error::Unfit("its baseline runs only in a browser".to_owned()))?;
    let count = (case.count(gpu, options) / case.multiple).max(1);
    let mut baseline = Ours::new(gpu, case, &baseline, count, options)?;
    against(gpu, case, options, &mut baseline).await
}

async fn against(
    gpu: &Gpu,
    case: &'static Case,
    options: &Options,
    baseline: &mut impl Contender,
) -> Result<Row, Error> {
    let count = case.count(gpu, options);
    let mut ours = Ours::new(gpu, case, &case.ours, count, options)?;
    let settling = case.settling_frames(gpu, options);
    let checked = check::same_work(case.check, &mut ours, baseline, settling).await?;
    ours.start_timing();
    baseline.start_timing();

    let (rounds, milliseconds) = rounds(options.quick);
    // A field's cost changes as it ages, so both sides take the same steps.
    let frames = match case.frames_a_round {
        Some(frames) => frames.min(settling / 3),
        None => {
            let own = calibrate(&mut ours, milliseconds).await?;
            let other = calibrate(baseline, milliseconds).await?;
            own.max(other).min(5 * own.min(other))
        }
    };
    let mut own = Vec::new();
    let mut other = Vec::new();
    for _ in 0..rounds {
        own.push(time(&mut ours, frames).await?);
        other.push(time(baseline, frames).await? * case.multiple as f32);
    }
    let ms = median(&mut own);
    let baseline_ms = median(&mut other);
    let [spread, baseline_spread] = [own, other].map(|sorted| [sorted[0], sorted[rounds - 1]]);
    Ok(Row {
        name: case.name,
        count,
        ms,
        baseline_ms,
        spread,
        baseline_spread,
        bytes_a_particle: ours.bytes() / count as f32,
        checked,
    })
}
