//! `particle-lab shot`.

use std::path::Path;

use anyhow::{Context, Result};
use image::ImageFormat;
use lab::View;
use lab::clock::NOMINAL_FRAME;
use particles::{Gpu, Offscreen};
use plan::Device;

use crate::Usage;
use crate::choice::{self, Choice};

pub fn shot(choice: &Choice, out: &Path, frames: u32) -> Result<()> {
    let demo = choice.demo()?;
    let settings = choice.settings(&demo)?;
    if !matches!(
        ImageFormat::from_path(out),
        Ok(ImageFormat::Png | ImageFormat::Jpeg)
    ) {
        return Err(Usage(format!("{} must end in .png or .jpg", out.display())).into());
    }
    if let Some(folder) = out
        .parent()
        .filter(|folder| !folder.as_os_str().is_empty() && !folder.is_dir())
    {
        return Err(Usage(format!("there is no folder {}", folder.display())).into());
    }

    let gpu = pollster::block_on(Gpu::headless())?;
    // Nobody is waiting on each frame, so a software adapter takes no short cuts and gives a GPU's picture.
    let device = Device {
        software: false,
        comfortable_count: u32::MAX,
        ..gpu.description()
    };
    let mut lab = choice::lab(demo, settings, device)?;
    let mut offscreen = Offscreen::new(&gpu);
    let [width, height] = choice.size;
    let view = View::new(width as f32, height as f32);
    for remaining in (0..frames).rev() {
        if remaining == 0 {
            lab.sample_next_frame();
        }
        for sample in offscreen.run(&lab.frame(NOMINAL_FRAME, view))? {
            lab.observe(&sample);
        }
    }

    let pixels = lab.pixels(view);
    image::save_buffer(
        out,
        &offscreen.pixels()?,
        pixels.x,
        pixels.y,
        image::ColorType::Rgb8,
    )
    .with_context(|| format!("cannot write {}", out.display()))?;
    let readout = choice::readout(
        &lab,
        &["workgroups", "invocations", "idle", "stepped", "drawn"],
    );
    println!("{}: {readout} on {}", out.display(), gpu.description().name);
    Ok(())
}
