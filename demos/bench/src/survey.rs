//! Times a frame of every demo, at counts and sizes that nothing was tuned for.

use lab::View;
use lab::standard::COUNT;
use particles::Gpu;
use scenes::catalogue;
use text::number::grouped;

use crate::contender::{Contender, Ours};
use crate::timing::{calibrate, time};
use crate::{Error, Options};

const SIZES: [[f32; 2]; 2] = [[333.0, 217.0], [2555.0, 1333.0]];

/// Hands over one line for each demo.
pub async fn survey(
    gpu: &Gpu,
    options: &Options,
    mut report: impl FnMut(String),
) -> Result<(), Error> {
    let device = gpu.description();
    for demo in catalogue() {
        let most = (demo.settings().range(&COUNT).max as u32).min((demo.capacity)(&device));
        let divisor = if options.quick { 97 } else { 3 };
        let large = most.min(demo.comfortable_count(&device)) / divisor * 2;
        let mut figures = Vec::new();
        for count in [777.min(large), large] {
            for [width, height] in SIZES.into_iter().take(if options.quick { 1 } else { 2 }) {
                let mut ours = Ours::of(
                    gpu,
                    demo,
                    &format!("count={count}"),
                    View::new(width, height),
                    options,
                )?;
                ours.advance(if device.software { 2 } else { 120 }).await?;
                let frames = calibrate(&mut ours, if options.quick { 1.0 } else { 60.0 }).await?;
                let ms = time(&mut ours, frames).await?;
                figures.push(format!(
                    "{} at {width} px: {ms:.2} ms",
                    grouped(count.into())
                ));
            }
        }
        report(format!("{:<11}{}", demo.name, figures.join("; ")));
    }
    Ok(())
}
