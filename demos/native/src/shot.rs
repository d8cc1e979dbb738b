//! `particle-lab shot`.

use std::path::Path;

use anyhow::{Context, Result};
use image::{ColorType, ImageFormat};
use lab::clock::NOMINAL_FRAME;
use lab::diagram::Diagram;
use lab::program::BUFFERS;
use lab::{Lab, View};
use particles::{Gpu, Offscreen};
use plan::Device;

use crate::choice::Choice;
use crate::{Usage, readout};

const FIGURES: [&str; 5] = ["workgroups", "invocations", "idle", "stepped", "drawn"];

pub fn shot(choice: &Choice, out: &Path, frames: u32) -> Result<()> {
    let (subject, settings) = choice.load()?;
    check_destination(out)?;

    let gpu = pollster::block_on(Gpu::headless())?;
    // Nobody is waiting on each frame, so a software adapter takes no short cuts, and gives a GPU's
    // picture. A program has none to take, and its loops need a CPU's tighter guards.
    let device = Device {
        software: gpu.description().software && subject.program().is_some(),
        comfortable_count: u32::MAX,
        ..gpu.description()
    };
    let mut lab = subject.open(settings, &gpu, device)?;
    let mut offscreen = Offscreen::new(&gpu);
    let [width, height] = choice.size();
    let view = View::new(width as f32, height as f32);
    let mut run_frame = |lab: &mut Lab, elapsed| {
        for sample in offscreen.run(&lab.frame(elapsed, view))? {
            lab.observe(&sample);
        }
        subject.check_running(lab)
    };
    for remaining in (0..frames).rev() {
        if remaining == 0 {
            lab.sample_next_frame();
        }
        run_frame(&mut lab, NOMINAL_FRAME)?;
    }
    let figures = readout::line(&lab, &FIGURES);
    // A plot of the buffers is drawn from what the frame before it read.
    if subject
        .program()
        .is_some_and(|program| program.show.is_none())
    {
        run_frame(&mut lab, 0.0)?;
    }

    let pixels = lab.pixels(view);
    image::save_buffer(
        out,
        &offscreen.pixels()?,
        pixels.x,
        pixels.y,
        ColorType::Rgb8,
    )
    .with_context(|| format!("cannot write {}", out.display()))?;
    println!("{}: {figures} on {}", out.display(), gpu.description().name);
    if let Some(Diagram::Facts(buffers)) = lab.readings().diagram(BUFFERS.name) {
        for (name, values) in buffers {
            println!("{name} = {values}");
        }
    }
    Ok(())
}

fn check_destination(out: &Path) -> Result<(), Usage> {
    if !matches!(
        ImageFormat::from_path(out),
        Ok(ImageFormat::Png | ImageFormat::Jpeg)
    ) {
        return Err(Usage(format!("{} must end in .png or .jpg", out.display())));
    }
    if let Some(folder) = out.parent()
        && !folder.as_os_str().is_empty()
        && !folder.is_dir()
    {
        return Err(Usage(format!("there is no folder {}", folder.display())));
    }
    Ok(())
}
