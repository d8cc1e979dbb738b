//! Runs a lab with no window, waiting for each frame. Browsers cannot wait, so this is native only.

use scenes::plan::Sample;
use scenes::{Frame, Lab, View};

use crate::texture::Texture;
use crate::{Error, Executor, Gpu};

/// An executor with a picture to draw to.
pub struct Offscreen {
    gpu: Gpu,
    executor: Executor,
    target: Option<Texture>,
}

impl Offscreen {
    /// The picture takes its size from the frames.
    pub fn new(gpu: &Gpu) -> Self {
        Self { gpu: gpu.clone(), executor: Executor::new(gpu), target: None }
    }

    /// Runs a frame to its end, and returns what its probes read.
    pub fn run(&mut self, frame: &Frame) -> Result<Vec<Sample>, Error> {
        self.target.take_if(|target| target.size() != frame.pixels);
        let target = self
            .target
            .get_or_insert_with(|| Texture::new(&self.gpu, frame.pixels, wgpu::TextureFormat::Rgba8Unorm));
        self.executor.run(frame, Some(&target.0));
        self.wait()?;
        Ok(self.executor.samples())
    }

    /// Moves a lab on by one frame, and gives it its samples.
    pub fn advance(&mut self, lab: &mut Lab, elapsed: f64, view: View) -> Result<(), Error> {
        self.run(&lab.frame(elapsed, view))?.iter().for_each(|sample| lab.observe(sample));
        Ok(())
    }

    /// The last frame's pixels, as red, green and blue bytes, row by row.
    pub fn pixels(&self) -> Result<Vec<u8>, Error> {
        let Some(target) = self.target.as_ref().map(|target| target.0.texture()) else {
            return Ok(Vec::new());
        };
        let row_bytes = (target.width() * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let buffer = self.gpu.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("offscreen"),
            size: u64::from(row_bytes) * u64::from(target.height()),
            usage: wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(row_bytes), ..Default::default() };
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        encoder.copy_texture_to_buffer(
            target.as_image_copy(),
            wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
            target.size(),
        );
        encoder.map_buffer_on_submit(&buffer, wgpu::MapMode::Read, .., |_| {});
        self.gpu.queue.submit([encoder.finish()]);
        self.wait()?;

        let bytes = buffer.get_mapped_range(..).map_err(|error| Error::Reported(error.to_string()))?;
        let pixels =
            bytes.chunks(row_bytes as usize).flat_map(|row| row.chunks(4).take(target.width() as usize));
        Ok(pixels.flat_map(|rgba| &rgba[..3]).copied().collect())
    }

    fn wait(&self) -> Result<(), Error> {
        let waited = self.gpu.device.poll(wgpu::PollType::wait_indefinitely());
        self.gpu.check()?;
        waited.map(drop).map_err(|error| Error::Lost(error.to_string()))
    }
}
