//! The two textures that a picture's light is gathered in, which swap each frame, and those of its bloom.

use scenes::picture::{LightFormat, Picture};

use crate::Gpu;
use crate::texture::Texture;

pub struct Light {
    pair: [Texture; 2],
    /// Which of the two holds, or is about to hold, the newest picture.
    pub newest: usize,
    /// What each bloom pass writes, at a quarter of the size each way.
    pub blooms: Vec<Texture>,
}

impl Light {
    pub fn new(gpu: &Gpu, picture: &Picture) -> Self {
        let bloom = |_| Texture::new(gpu, picture.bloom_pixels(), format(picture));
        let pair = [(); 2].map(|()| Texture::new(gpu, picture.pixels, format(picture)));
        Self {
            pair,
            newest: 0,
            blooms: (0..picture.bloom_passes).map(bloom).collect(),
        }
    }

    pub fn suits(&self, picture: &Picture) -> bool {
        (
            self.pair[0].size(),
            self.current().texture().format(),
            self.blooms.len() as u32,
        ) == (picture.pixels, format(picture), picture.bloom_passes)
    }

    // ANCHOR: swap
    pub fn swap(&mut self) {
        self.newest = 1 - self.newest;
    }

    pub fn current(&self) -> &wgpu::TextureView {
        &self.pair[self.newest].0
    }

    pub fn previous(&self) -> &wgpu::TextureView {
        &self.pair[1 - self.newest].0
    }
    // ANCHOR_END: swap
}

fn format(picture: &Picture) -> wgpu::TextureFormat {
    match picture.format {
        LightFormat::HalfFloat => wgpu::TextureFormat::Rgba16Float,
        LightFormat::EightBit => wgpu::TextureFormat::Rgba8Unorm,
    }
}
