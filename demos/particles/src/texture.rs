//! A two-dimensional texture that is freed as soon as it is dropped, in a browser too.

use glam::UVec2;
use plan::picture::LightFormat;
use wgpu::{TextureFormat, TextureUsages};
use wgsl::TexelFormat;

pub fn format(format: TexelFormat) -> TextureFormat {
    match format {
        TexelFormat::Rgba8Unorm => TextureFormat::Rgba8Unorm,
        TexelFormat::Bgra8Unorm => TextureFormat::Bgra8Unorm,
        TexelFormat::Rgba16Float => TextureFormat::Rgba16Float,
        TexelFormat::Rgba32Float => TextureFormat::Rgba32Float,
        TexelFormat::R32Float => TextureFormat::R32Float,
        TexelFormat::R32Uint => TextureFormat::R32Uint,
        TexelFormat::R32Sint => TextureFormat::R32Sint,
    }
}

pub struct Texture(pub wgpu::TextureView);

impl Texture {
    /// One that can be sampled, drawn to, written by a kernel, and copied to and from.
    pub fn new(device: &wgpu::Device, size: UVec2, format: TextureFormat) -> Self {
        let copies = TextureUsages::COPY_SRC | TextureUsages::COPY_DST;
        let texture = device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d {
                width: size.x,
                height: size.y,
                depth_or_array_layers: 1,
            },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: TextureUsages::RENDER_ATTACHMENT
                | TextureUsages::TEXTURE_BINDING
                | TextureUsages::STORAGE_BINDING
                | copies,
            view_formats: &[],
            texture_binding_view_dimension: None,
        });
        Self(texture.create_view(&Default::default()))
    }

    pub fn for_light(device: &wgpu::Device, size: UVec2, format: LightFormat) -> Self {
        let format = match format {
            LightFormat::HalfFloat => TextureFormat::Rgba16Float,
            LightFormat::EightBit => TextureFormat::Rgba8Unorm,
        };
        Self::new(device, size, format)
    }

    pub fn filled(device: &wgpu::Device, queue: &wgpu::Queue, image: &plan::Texture) -> Self {
        let new = Self::new(device, image.size, format(image.format));
        let Some(bytes) = &image.bytes else {
            return new;
        };
        let layout = wgpu::TexelCopyBufferLayout {
            bytes_per_row: Some(image.format.bytes() * image.size.x),
            ..Default::default()
        };
        queue.write_texture(
            new.0.texture().as_image_copy(),
            bytes,
            layout,
            new.0.texture().size(),
        );
        new
    }

    pub fn size(&self) -> UVec2 {
        UVec2::new(self.0.texture().width(), self.0.texture().height())
    }
}

impl Drop for Texture {
    fn drop(&mut self) {
        self.0.texture().destroy();
    }
}
