//! The two textures that a picture's light is gathered in. They swap each frame.

use scenes::picture::{Depth, Picture};
use wgpu::TextureUsages as Usage;

pub struct Light {
    views: [wgpu::TextureView; 2],
    /// Which of the two holds, or is about to hold, the newest picture.
    pub newest: usize,
}

impl Light {
    pub fn new(device: &wgpu::Device, picture: &Picture) -> Self {
        let view = || {
            let texture = device.create_texture(&wgpu::TextureDescriptor {
                label: Some("light"),
                size: extent(picture),
                mip_level_count: 1,
                sample_count: 1,
                dimension: wgpu::TextureDimension::D2,
                format: format(picture),
                usage: Usage::RENDER_ATTACHMENT | Usage::TEXTURE_BINDING | Usage::STORAGE_BINDING,
                view_formats: &[],
                texture_binding_view_dimension: None,
            });
            texture.create_view(&Default::default())
        };
        Self { views: [view(), view()], newest: 0 }
    }

    pub fn suits(&self, picture: &Picture) -> bool {
        let texture = self.current().texture();
        texture.size() == extent(picture) && texture.format() == format(picture)
    }

    // ANCHOR: swap
    pub fn swap(&mut self) {
        self.newest = 1 - self.newest;
    }

    pub fn current(&self) -> &wgpu::TextureView {
        &self.views[self.newest]
    }

    pub fn previous(&self) -> &wgpu::TextureView {
        &self.views[1 - self.newest]
    }
    // ANCHOR_END: swap
}

impl Drop for Light {
    fn drop(&mut self) {
        self.views.iter().for_each(|view| view.texture().destroy());
    }
}

fn extent(picture: &Picture) -> wgpu::Extent3d {
    wgpu::Extent3d { width: picture.pixels.x, height: picture.pixels.y, depth_or_array_layers: 1 }
}

fn format(picture: &Picture) -> wgpu::TextureFormat {
    match picture.depth {
        Depth::HalfFloat => wgpu::TextureFormat::Rgba16Float,
        Depth::EightBit => wgpu::TextureFormat::Rgba8Unorm,
    }
}
