//! Compiles each pipeline the first time that a plan needs it.

use std::cell::RefCell;
use std::collections::HashMap;
use std::hash::Hash;
use std::rc::Rc;
use std::sync::Arc;

use wgsl::layout::Scalar;
use wgsl::{Binding, BindingKind, Module};

use crate::texture;

pub struct Pipeline<T> {
    pub raw: T,
    pub interface: Interface,
}

/// What a pipeline expects in its bind group.
pub struct Interface {
    pub layout: wgpu::BindGroupLayout,
    pub bindings: Vec<Binding>,
}

/// The parts of a render pipeline that WGSL does not state.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct RenderState {
    pub format: wgpu::TextureFormat,
    pub topology: wgpu::PrimitiveTopology,
    pub additive: bool,
}

impl RenderState {
    /// For a pass that overwrites every pixel.
    pub fn covering(format: wgpu::TextureFormat) -> Self {
        Self {
            format,
            topology: wgpu::PrimitiveTopology::TriangleList,
            additive: false,
        }
    }
}

/// The book's shaders are few, but a reader can go on editing for ever.
const MOST_PIPELINES: usize = 256;

type Cache<Key, T> = RefCell<HashMap<(Arc<Module>, Key), Rc<Pipeline<T>>>>;

pub struct Pipelines {
    device: wgpu::Device,
    /// By the value of `WORKGROUP_SIZE`.
    compute: Cache<Option<u32>, wgpu::ComputePipeline>,
    render: Cache<RenderState, wgpu::RenderPipeline>,
}

impl Pipelines {
    pub fn new(device: wgpu::Device) -> Self {
        Self {
            device,
            compute: Cache::default(),
            render: Cache::default(),
        }
    }

    pub fn compute(
        &self,
        linked: Arc<Module>,
        size: Option<u32>,
    ) -> Rc<Pipeline<wgpu::ComputePipeline>> {
        cached(&self.compute, &linked, size, || {
            create_compute(&self.device, &linked, size)
        })
    }

    pub fn render(
        &self,
        linked: Arc<Module>,
        state: RenderState,
    ) -> Rc<Pipeline<wgpu::RenderPipeline>> {
        cached(&self.render, &linked, state, || {
            create_render(&self.device, &linked, state)
        })
    }
}

fn cached<Key: Eq + Hash, T>(
    cache: &Cache<Key, T>,
    linked: &Arc<Module>,
    key: Key,
    create: impl FnOnce() -> Pipeline<T>,
) -> Rc<Pipeline<T>> {
    let mut cache = cache.borrow_mut();
    if cache.len() >= MOST_PIPELINES {
        cache.clear();
    }
    let entry = cache.entry((linked.clone(), key));
    entry.or_insert_with(|| Rc::new(create())).clone()
}

fn create_compute(
    device: &wgpu::Device,
    linked: &Module,
    size: Option<u32>,
) -> Pipeline<wgpu::ComputePipeline> {
    let module = create_module(device, linked);
    let (interface, layout) = create_layout(device, linked, wgpu::ShaderStages::COMPUTE);
    let workgroup_size = size.map(|size| ("WORKGROUP_SIZE", f64::from(size)));
    let raw = device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
        label: Some(linked.shader.file.as_str()),
        layout: Some(&layout),
        module: &module,
        entry_point: Some(&linked.shader.entries[0]),
        compilation_options: wgpu::PipelineCompilationOptions {
            constants: workgroup_size.as_slice(),
            ..Default::default()
        },
        cache: None,
    });
    Pipeline { raw, interface }
}

fn create_render(
    device: &wgpu::Device,
    linked: &Module,
    state: RenderState,
) -> Pipeline<wgpu::RenderPipeline> {
    let module = create_module(device, linked);
    let (interface, layout) = create_layout(device, linked, wgpu::ShaderStages::VERTEX_FRAGMENT);
    let add = wgpu::BlendComponent {
        dst_factor: wgpu::BlendFactor::One,
        ..wgpu::BlendComponent::REPLACE
    };
    let blend = state.additive.then_some(wgpu::BlendState {
        color: add,
        alpha: add,
    });
    let raw = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some(linked.shader.file.as_str()),
        layout: Some(&layout),
        vertex: wgpu::VertexState {
            module: &module,
            entry_point: Some(&linked.shader.entries[0]),
            compilation_options: Default::default(),
            buffers: &[],
        },
        fragment: Some(wgpu::FragmentState {
            module: &module,
            entry_point: Some(&linked.shader.entries[1]),
            compilation_options: Default::default(),
            targets: &[Some(wgpu::ColorTargetState {
                blend,
                ..state.format.into()
            })],
        }),
        primitive: wgpu::PrimitiveState {
            topology: state.topology,
            ..Default::default()
        },
        depth_stencil: None,
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    });
    Pipeline { raw, interface }
}

fn create_module(device: &wgpu::Device, linked: &Module) -> wgpu::ShaderModule {
    device.create_shader_module(wgpu::ShaderModuleDescriptor {
        label: Some(linked.shader.file.as_str()),
        source: wgpu::ShaderSource::Wgsl(linked.source.as_str().into()),
    })
}

/// A layout of one bind group, with the bindings that the shader uses.
fn create_layout(
    device: &wgpu::Device,
    linked: &Module,
    visibility: wgpu::ShaderStages,
) -> (Interface, wgpu::PipelineLayout) {
    let label = Some(linked.shader.file.as_str());
    let bindings = linked.bindings.clone();
    let has_sampler = bindings
        .iter()
        .any(|binding| binding.kind == BindingKind::Sampler);
    let entry = |binding: &Binding| wgpu::BindGroupLayoutEntry {
        binding: binding.number,
        visibility,
        ty: binding_type(binding, has_sampler),
        count: None,
    };
    let entries: Vec<_> = bindings.iter().map(entry).collect();
    let layout = device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
        label,
        entries: &entries,
    });
    let pipeline_layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
        label,
        bind_group_layouts: &[Some(&layout)],
        immediate_size: 0,
    });
    (Interface { layout, bindings }, pipeline_layout)
}

fn binding_type(binding: &Binding, has_sampler: bool) -> wgpu::BindingType {
    let buffer = |ty| wgpu::BindingType::Buffer {
        ty,
        has_dynamic_offset: false,
        min_binding_size: None,
    };
    let view_dimension = wgpu::TextureViewDimension::D2;
    match binding.kind {
        BindingKind::Uniform => buffer(wgpu::BufferBindingType::Uniform),
        BindingKind::Read => buffer(wgpu::BufferBindingType::Storage { read_only: true }),
        BindingKind::ReadWrite => buffer(wgpu::BufferBindingType::Storage { read_only: false }),
        BindingKind::Sampler => wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering),
        BindingKind::Texture(scalar) => wgpu::BindingType::Texture {
            sample_type: match scalar {
                // Asking for less lets in the formats that cannot be filtered.
                Scalar::F32 => wgpu::TextureSampleType::Float {
                    filterable: has_sampler,
                },
                Scalar::U32 => wgpu::TextureSampleType::Uint,
                Scalar::I32 => wgpu::TextureSampleType::Sint,
            },
            view_dimension,
            multisampled: false,
        },
        BindingKind::StorageTexture {
            format,
            reads,
            writes,
        } => wgpu::BindingType::StorageTexture {
            access: match (reads, writes) {
                (true, true) => wgpu::StorageTextureAccess::ReadWrite,
                (true, false) => wgpu::StorageTextureAccess::ReadOnly,
                (false, _) => wgpu::StorageTextureAccess::WriteOnly,
            },
            format: texture::format(format),
            view_dimension,
        },
    }
}
