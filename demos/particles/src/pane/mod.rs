//! One world's resources, and the compute work of its plans.

mod drawing;

use std::collections::HashMap;
use std::sync::Arc;

use plan::light::Light;
use plan::passes::{BLOOM, LIGHT, PREVIOUS_LIGHT};
use plan::picture::Picture;
use plan::timing::Pass;
use plan::{BufferId, Dispatch, Op, Plan, Wiring};
use wgsl::{Binding, BindingKind, Library, Shader};

use crate::buffers::Buffers;
use crate::gpu::Gpu;
use crate::pipelines::Interface;
use crate::recorder::Recorder;
use crate::texture::Texture;

/// Edited kernels bring new layouts without end.
const MOST_BIND_GROUPS: usize = 1024;

pub struct Pane {
    pub gpu: Gpu,
    pub buffers: Buffers,
    /// The latest picture, which is shown again until a plan brings another.
    pub picture: Option<Picture>,
    /// Where the shaders of the latest plan are found.
    library: Arc<Library>,
    light: Option<Light<Texture>>,
    images: HashMap<BufferId, Texture>,
    sampler: wgpu::Sampler,
    /// By layout, wiring and which light texture is newest.
    bind_groups: HashMap<(wgpu::BindGroupLayout, Wiring, usize), wgpu::BindGroup>,
}

impl Pane {
    pub fn new(gpu: Gpu) -> Self {
        let linear = wgpu::FilterMode::Linear;
        let sampler = gpu.device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: linear,
            min_filter: linear,
            ..Default::default()
        });
        Self {
            gpu,
            buffers: Buffers::default(),
            picture: None,
            library: Arc::default(),
            light: None,
            images: HashMap::new(),
            sampler,
            bind_groups: HashMap::new(),
        }
    }

    pub fn run(&mut self, recorder: &mut Recorder, plan: &Plan, library: &Arc<Library>) {
        self.library = library.clone();
        self.prepare(plan);
        self.record(recorder, Pass::Compute, &plan.work);
        if let Some(picture) = &plan.picture {
            self.paint(recorder, picture);
            self.bloom(recorder, picture);
        }
        self.record(recorder, Pass::Measure, &plan.inspection);
    }

    /// Makes the plan's resources exist, and queues its uploads.
    fn prepare(&mut self, plan: &Plan) {
        for image in &plan.textures {
            let texture = Texture::filled(&self.gpu.device, &self.gpu.queue, image);
            self.images.insert(image.id, texture);
        }
        if self.buffers.declare(&self.gpu, &plan.buffers) || !plan.textures.is_empty() {
            self.bind_groups.clear();
        }
        for upload in &plan.uploads {
            self.gpu
                .queue
                .write_buffer(self.buffers.get(upload.buffer), 0, &upload.bytes);
        }
        self.picture.clone_from(&plan.picture);
        let Some(picture) = &plan.picture else { return };
        let light = self.light.as_ref();
        if light.is_none_or(|light| !light.suits(picture)) {
            self.bind_groups.clear();
        }
        Light::advance(&mut self.light, picture, |size, format| {
            Texture::for_light(&self.gpu.device, size, format)
        });
    }

    pub fn light(&self) -> &Light<Texture> {
        self.light
            .as_ref()
            .expect("only a plan with a picture can use the light textures")
    }

    pub fn record(&mut self, recorder: &mut Recorder, kind: Pass, ops: &[Op]) {
        let both_dispatch = |a: &Op, b: &Op| matches!((a, b), (Op::Dispatch(_), Op::Dispatch(_)));
        for run in ops.chunk_by(both_dispatch) {
            match &run[0] {
                // A browser can clear a texture only by starting a pass on it.
                Op::Clear(id) if self.images.contains_key(id) => {
                    recorder.render(kind, &self.images[id].0, wgpu::Color::TRANSPARENT);
                }
                Op::Clear(buffer) => {
                    recorder
                        .encoder
                        .clear_buffer(self.buffers.get(*buffer), 0, None)
                }
                Op::Copy { from, to, offset } => {
                    recorder.encoder.copy_buffer_to_buffer(
                        self.buffers.get(from.buffer),
                        from.offset,
                        self.buffers.get(*to),
                        *offset,
                        from.size,
                    );
                }
                Op::MeasureLight(rows) => {
                    let shader = Shader::new("draw/measure-light.wgsl", &[]);
                    let measure = Dispatch::new(shader, self.light().size.y, 64);
                    let measure = measure.wired(Wiring::of([("row_light", *rows)]));
                    self.record(recorder, kind, &[measure.into()]);
                }
                // Neighbouring dispatches share a pass. Each still sees what the one before it
                // wrote.
                Op::Dispatch(_) => {
                    let mut pass = recorder.compute(kind);
                    for dispatch in run.iter().filter_map(Op::dispatch) {
                        self.dispatch(&mut pass, dispatch);
                    }
                }
            }
        }
    }

    fn dispatch(&mut self, pass: &mut wgpu::ComputePass, dispatch: &Dispatch) {
        let module = self.library.module(&dispatch.shader);
        let size = dispatch.workgroup_size(&module);
        let pipeline = self.gpu.pipelines.compute(module, size);
        let [x, y, z] = dispatch.grid.counts();
        pass.set_pipeline(&pipeline.raw);
        let group = self.bind_group(&pipeline.interface, &dispatch.wiring);
        pass.set_bind_group(0, &group, &[]);
        match dispatch.indirect {
            Some(counts) => pass.dispatch_workgroups_indirect(self.buffers.get(counts), 0),
            // An empty dispatch is valid, but Chromium warns about it.
            None if dispatch.grid.workgroups() == 0 => {}
            None => pass.dispatch_workgroups(x, y, z),
        }
    }

    /// Gives each binding the resource of the same name.
    pub fn bind_group(&mut self, interface: &Interface, wiring: &Wiring) -> wgpu::BindGroup {
        let key = (
            interface.layout.clone(),
            wiring.clone(),
            self.light.as_ref().map_or(0, Light::parity),
        );
        if let Some(group) = self.bind_groups.get(&key) {
            return group.clone();
        }
        let group = self.new_bind_group(interface, wiring, None);
        if self.bind_groups.len() >= MOST_BIND_GROUPS {
            self.bind_groups.clear();
        }
        self.bind_groups.insert(key, group.clone());
        group
    }

    /// A canvas has a new texture on every frame, so a group with one in it cannot be kept.
    pub fn new_bind_group(
        &self,
        interface: &Interface,
        wiring: &Wiring,
        canvas: Option<&wgpu::TextureView>,
    ) -> wgpu::BindGroup {
        // It is the one texture that the pass writes.
        let entry = |binding: &Binding| wgpu::BindGroupEntry {
            binding: binding.number,
            resource: match (binding.kind, canvas) {
                (BindingKind::StorageTexture { .. }, Some(canvas)) => {
                    wgpu::BindingResource::TextureView(canvas)
                }
                _ => self.resource(binding, wiring),
            },
        };
        let entries: Vec<_> = interface.bindings.iter().map(entry).collect();
        self.gpu
            .device
            .create_bind_group(&wgpu::BindGroupDescriptor {
                label: None,
                layout: &interface.layout,
                entries: &entries,
            })
    }

    fn resource(&self, binding: &Binding, wiring: &Wiring) -> wgpu::BindingResource<'_> {
        let id = wiring.buffer(binding.name, |id| self.buffers.contains(id));
        let texture = match binding.kind {
            BindingKind::Uniform | BindingKind::Read | BindingKind::ReadWrite => {
                return self.buffers.get(id).as_entire_binding();
            }
            BindingKind::Sampler => return wgpu::BindingResource::Sampler(&self.sampler),
            BindingKind::Texture(_) | BindingKind::StorageTexture { .. } => self.texture(id),
        };
        wgpu::BindingResource::TextureView(&texture.0)
    }

    fn texture(&self, id: BufferId) -> &Texture {
        match self.images.get(&id) {
            Some(image) => image,
            None if id == LIGHT => self.light().current(),
            None if id == PREVIOUS_LIGHT => self.light().previous(),
            None if id.in_slot(0) == BLOOM => &self.light().blooms[id.slot as usize],
            None => panic!("the plan uses a texture, {id:?}, that it does not declare"),
        }
    }
}
