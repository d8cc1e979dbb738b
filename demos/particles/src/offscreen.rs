//! Runs a lab with no window.

use futures_channel::oneshot;
use plan::{Frame, Sample};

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
        Self {
            gpu: gpu.clone(),
            executor: Executor::new(gpu),
            target: None,
        }
    }

    /// Submits a frame without waiting for it.
    pub fn submit(&mut self, frame: &Frame) {
        self.target.take_if(|target| target.size() != frame.pixels);
        let target = self.target.get_or_insert_with(|| {
            Texture::new(
                &self.gpu.device,
                frame.pixels,
                wgpu::TextureFormat::Rgba8Unorm,
            )
        });
        let has_picture = frame.plans.iter().any(|plan| plan.picture.is_some());
        self.executor.run(frame, has_picture.then_some(&target.0));
    }

    /// Waits for every frame that has been submitted, and returns what their probes read.
    pub async fn finish(&mut self) -> Result<Vec<Sample>, Error> {
        let mut samples = Vec::new();
        loop {
            self.wait().await?;
            samples.extend(self.executor.samples());
            if !self.executor.awaits_samples() {
                return Ok(samples);
            }
        }
    }

    /// The last frame's pixels, as red, green and blue bytes, row by row.
    pub async fn read_pixels(&self) -> Result<Vec<u8>, Error> {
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
        let layout = wgpu::TexelCopyBufferLayout {
            bytes_per_row: Some(row_bytes),
            ..Default::default()
        };
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        encoder.copy_texture_to_buffer(
            target.as_image_copy(),
            wgpu::TexelCopyBufferInfo {
                buffer: &buffer,
                layout,
            },
            target.size(),
        );
        let (mapped, mapping) = oneshot::channel();
        encoder.map_buffer_on_submit(&buffer, wgpu::MapMode::Read, .., |result| {
            let _ = mapped.send(result);
        });
        self.gpu.queue.submit([encoder.finish()]);
        self.wait().await?;
        // If it failed, asking for the range says so.
        let _ = mapping.await;

        let bytes = buffer
            .get_mapped_range(..)
            .map_err(|error| Error::Reported(error.to_string()))?;
        let pixels = bytes
            .chunks(row_bytes as usize)
            .flat_map(|row| row.chunks(4).take(target.width() as usize));
        Ok(pixels.flat_map(|rgba| &rgba[..3]).copied().collect())
    }

    async fn wait(&self) -> Result<(), Error> {
        let (done, waiting) = oneshot::channel();
        self.gpu.queue.on_submitted_work_done(|| {
            let _ = done.send(());
        });
        // A browser calls back by itself. Natively, nothing happens until the device is polled.
        #[cfg(not(target_arch = "wasm32"))]
        if let Err(error) = self.gpu.device.poll(wgpu::PollType::wait_indefinitely()) {
            self.gpu.check()?;
            return Err(Error::Lost(error.to_string()));
        }
        let finished = waiting.await;
        self.gpu.check()?;
        finished.map_err(|error| Error::Lost(error.to_string()))
    }
}

/// The same calls, for a program that can block. A browser cannot.
#[cfg(not(target_arch = "wasm32"))]
impl Offscreen {
    /// Runs a frame to its end, and returns what its probes read.
    pub fn run(&mut self, frame: &Frame) -> Result<Vec<Sample>, Error> {
        self.submit(frame);
        pollster::block_on(self.finish())
    }

    /// See [`Self::read_pixels`].
    pub fn pixels(&self) -> Result<Vec<u8>, Error> {
        pollster::block_on(self.read_pixels())
    }
}
