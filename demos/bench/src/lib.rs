//! Times our methods against their baselines, on the labs' own scenes and executor.

#[cfg(target_arch = "wasm32")]
mod browser;
mod cases;
mod contender;
mod stopwatch;
mod survey;

use std::sync::Arc;

use wgsl::Library;

use cases::Check;
pub use cases::{CASES, Case};
use lab::pace::median;
use particles::Gpu;
use text::number::{fixed, grouped};

use contender::{Contender, Ours};
pub use stopwatch::{Stopwatch, Timing};
pub use survey::survey;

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
    let checked = case.check.run(&mut ours, baseline, settling).await?;
    ours.start_timing();
    baseline.start_timing();

    let (rounds, milliseconds) = rounds(options.quick);
    // A field's cost changes as it ages, so both sides take the same steps.
    let frames = match case.frames_a_round {
        Some(frames) => frames.min(settling / 3),
        None => {
            let (own, other) = (
                calibrate(&mut ours, milliseconds).await?,
                calibrate(baseline, milliseconds).await?,
            );
            own.max(other).min(5 * own.min(other))
        }
    };
    let (mut own, mut other) = (Vec::new(), Vec::new());
    for _ in 0..rounds {
        own.push(time(&mut ours, frames).await?);
        other.push(time(baseline, frames).await? * case.multiple as f32);
    }
    let (ms, baseline_ms) = (median(&mut own), median(&mut other));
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

/// How many there are, and the milliseconds in each: so many that the wait at its end is lost.
fn rounds(quick: bool) -> (usize, f32) {
    if quick { (1, 1.0) } else { (7, 400.0) }
}

/// Milliseconds a frame, by the wall clock, from the first plan to the end of the last frame's work.
async fn time(contender: &mut impl Contender, frames: u32) -> Result<f32, Error> {
    let start = web_time::Instant::now();
    contender.advance(frames).await?;
    Ok(start.elapsed().as_secs_f32() * 1000.0 / frames as f32)
}

/// How many frames take about that long. Finding out is also the warm-up.
async fn calibrate(contender: &mut impl Contender, milliseconds: f32) -> Result<u32, Error> {
    let mut frames = 1;
    for _ in 0..3 {
        frames = (milliseconds / time(contender, frames).await?)
            .clamp(1.0, 1000.0)
            .ceil() as u32;
    }
    Ok(frames)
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

impl Check {
    /// Also lets both fields settle.
    async fn run(
        self,
        ours: &mut Ours,
        baseline: &mut impl Contender,
        settling: u32,
    ) -> Result<String, Error> {
        let mut findings = Vec::new();
        let mut hold = |what: &str, value: f32, most: f32| {
            findings.push(format!("{what} {value:.4}"));
            (value <= most)
                .then_some(())
                .ok_or_else(|| Error::Differ(format!("{what} {value}, over {most}")))
        };
        // Rounding grows from step to step, so states are compared early.
        ours.advance(3).await?;
        baseline.advance(3).await?;
        if self.state {
            let pairs = ours.state().await?.into_iter().zip(baseline.state().await?);
            let apart = pairs
                .map(|(a, b)| a.position.distance(b.position))
                // A NaN may have its sign set, and would then sort lowest.
                .map(f32::abs)
                .max_by(f32::total_cmp)
                .unwrap_or(f32::NAN);
            hold("positions differ by at most", apart, 0.05)?;
        }
        let [before, after] = if self.chaotic {
            [0, settling]
        } else {
            [settling, 0]
        };
        ours.advance(before).await?;
        baseline.advance(before).await?;
        if let Some((block, most)) = self.picture {
            let [own, other] = [ours.picture().await?, baseline.picture().await?]
                .map(|picture| picture.blocks(block));
            let apart = own
                .iter()
                .zip(&other)
                .map(|(a, b)| (a - b).abs())
                .sum::<f32>()
                / own.iter().sum::<f32>();
            hold(
                &format!("pictures, in blocks of {block} px, differ by a share of"),
                apart,
                most,
            )?;
        }
        ours.advance(after).await?;
        baseline.advance(after).await?;
        if let Some(audit) = self.audit {
            let worst = ours.audit(audit).await?.max(baseline.audit(audit).await?);
            hold(audit.label(), worst, 0.001)?;
        }
        Ok(findings.join("; "))
    }
}
