//! A window or a canvas.

use plan::Frame;
use wgpu::CurrentSurfaceTexture::{Occluded, Suboptimal, Success, Timeout};

use crate::{Error, Executor, Gpu};

/// A surface that follows the size of the frames shown on it.
pub struct Screen {
    gpu: Gpu,
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    configured: bool,
}

impl Screen {
    /// Fails if the adapter cannot present to `surface`.
    pub fn new(gpu: &Gpu, surface: wgpu::Surface<'static>) -> Result<Self, Error> {
        let unusable = || Error::NoSurface("the adapter cannot present to it".to_owned());
        let mut config = surface
            .get_default_config(&gpu.adapter, 1, 1)
            .ok_or_else(unusable)?;
        // The composite shader does its own encoding, as it must for a browser's canvas.
        config.format = config.format.remove_srgb_suffix();
        // A kernel can then write the picture. Every browser allows that, though wgpu does not say
        // so.
        let usages = surface.get_capabilities(&gpu.adapter).usages;
        let allowed =
            cfg!(target_arch = "wasm32") || usages.contains(wgpu::TextureUsages::STORAGE_BINDING);
        let features = gpu.device.features();
        let writable = match config.format {
            wgpu::TextureFormat::Bgra8Unorm => {
                features.contains(wgpu::Features::BGRA8UNORM_STORAGE)
            }
            format => format == wgpu::TextureFormat::Rgba8Unorm,
        };
        config
            .usage
            .set(wgpu::TextureUsages::STORAGE_BINDING, allowed && writable);
        config.present_mode = wgpu::PresentMode::Fifo;
        Ok(Self {
            gpu: gpu.clone(),
            surface,
            config,
            configured: false,
        })
    }

    /// Runs the frame, and shows it if the surface can be drawn to just now.
    pub fn show(&mut self, executor: &mut Executor, frame: &Frame) {
        if !self.configured || [self.config.width, self.config.height] != frame.pixels.to_array() {
            self.config.width = frame.pixels.x;
            self.config.height = frame.pixels.y;
            self.surface.configure(&self.gpu.device, &self.config);
            self.configured = true;
        }
        match self.surface.get_current_texture() {
            Success(image) | Suboptimal(image) => {
                executor.run(frame, Some(&image.texture.create_view(&Default::default())));
                self.gpu.queue.present(image);
            }
            unavailable => {
                self.configured = matches!(unavailable, Timeout | Occluded);
                executor.run(frame, None);
            }
        }
    }
}
