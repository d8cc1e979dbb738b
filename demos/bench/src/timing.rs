//! Times frames by the wall clock.

use crate::Error;
use crate::contender::Contender;

/// Milliseconds a frame, by the wall clock, from the first plan to the end of the last frame's
/// work.
pub async fn time(contender: &mut impl Contender, frames: u32) -> Result<f32, Error> {
    let start = web_time::Instant::now();
    contender.advance(frames).await?;
    Ok(start.elapsed().as_secs_f32() * 1000.0 / frames as f32)
}

/// How many frames take about that long. Finding out is also the warm-up.
pub async fn calibrate(contender: &mut impl Contender, milliseconds: f32) -> Result<u32, Error> {
    let mut frames = 1;
    for _ in 0..3 {
        frames = (milliseconds / time(contender, frames).await?)
            .clamp(1.0, 1000.0)
            .ceil() as u32;
    }
    Ok(frames)
}

/// How many there are, and the milliseconds in each: so many that the wait at its end is lost.
pub fn rounds(quick: bool) -> (usize, f32) {
    if quick { (1, 1.0) } else { (7, 400.0) }
}
