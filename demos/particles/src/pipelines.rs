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
        self.cached(
            &self.compute,
            &linked,
            size,
            wgpu::ShaderStages::COMPUTE,
            |module, layout| {
                let workgroup_size = size.map(|size| ("WORKGROUP_SIZE", f64::from(size)));
                self.device
                    .create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
                        label: Some(linked.shader.file.as_str()),
                        layout: Some(layout),
                        module,
                        entry_point: Some(&linked.shader.entries[0]),
                        compilation_options: wgpu::PipelineCompilationOptions {
                            constants: workgroup_size.as_slice(),
                            ..Default::default()
                        },
                        cache: None,
                    })
            },
        )
    }

    pub fn render(
        &self,
        linked: Arc<Module>,
        state: RenderState,
    ) -> Rc<Pipeline<wgpu::RenderPipeline>> {
        self.cached(
            &self.render,
            &linked,
            state,
            wgpu::ShaderStages::VERTEX_FRAGMENT,
            |module, layout| {
                let add = wgpu::BlendComponent {
                    dst_factor: wgpu::BlendFactor::One,
                    ..wgpu::BlendComponent::REPLACE
                };
                let blend = state.additive.then_some(wgpu::BlendState {
                    color: add,
                    alpha: add,
                });
                self.device
                    .create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                        label: Some(linked.shader.file.as_str()),
                        layout: Some(layout),
                        vertex: wgpu::VertexState {
                            module,
                            entry_point: Some(&linked.shader.entries[0]),
                            compilation_options: Default::default(),
                            buffers: &[],
                        },
                        fragment: Some(wgpu::FragmentState {
                            module,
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
                    })
            },
        )
    }

    fn cached<Key: Eq + Hash, T>(
        &self,
        cache: &Cache<Key, T>,
        linked: &Arc<Module>,
        key: Key,
        visibility: wgpu::ShaderStages,
        create: impl FnOnce(&wgpu::ShaderModule, &wgpu::PipelineLayout) -> T,
    ) -> Rc<Pipeline<T>> {
        let compile = || {
            let label = Some(linked.shader.file.as_str());
            let source = wgpu::ShaderSource::Wgsl(linked.source.as_str().into());
            let module = self
                .device
                .create_shader_module(wgpu::ShaderModuleDescriptor { label, source });
            let has_sampler = linked
                .bindings
                .iter()
                .any(|binding| binding.kind == BindingKind::Sampler);
            let entry = |binding: &Binding| wgpu::BindGroupLayoutEntry {
                binding: binding.number,
                visibility,
                ty: binding_type(binding, has_sampler),
                count: None,
            };
            let entries: Vec<_> = linked.bindings.iter().map(entry).collect();
            let layout = self
                .device
                .create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
                    label,
                    entries: &entries,
                });
            let descriptor = wgpu::PipelineLayoutDescriptor {
                label,
                bind_group_layouts: &[Some(&layout)],
                immediate_size: 0,
            };
            let raw = create(&module, &self.device.create_pipeline_layout(&descriptor));
            Rc::new(Pipeline {
                raw,
                interface: Interface {
                    layout,
                    bindings: linked.bindings.clone(),
                },
            })
        };
        let mut cache = cache.borrow_mut();
        // The book's shaders are few, but a reader can go on editing for ever.
        if cache.len() >= MOST_PIPELINES {
            cache.clear();
        }
        cache
            .entry((linked.clone(), key))
            .or_insert_with(compile)
            .clone()
    }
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
