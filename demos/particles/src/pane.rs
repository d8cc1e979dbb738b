//! One world's resources, and the compute work of its plans.

use std::collections::HashMap;

use scenes::pace::Pass;
use scenes::picture::{Paint, Picture};
use scenes::plan::{BufferId, Dispatch, Op, Plan, Wiring};
use scenes::shader::{Binding, BindingKind, Shader};
use scenes::shaders;

use crate::Gpu;
use crate::buffers::Buffers;
use crate::light::Light;
use crate::pipelines::Interface;
use crate::recorder::Recorder;
use crate::texture::Texture;

pub struct Pane {
    pub gpu: Gpu,
    pub buffers: Buffers,
    /// The latest picture, which is shown again until a plan brings another.
    pub picture: Option<Picture>,
    light: Option<Light>,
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
            light: None,
            images: HashMap::new(),
            sampler,
            bind_groups: HashMap::new(),
        }
    }

    pub fn run(&mut self, recorder: &mut Recorder, plan: &Plan) {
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
        self.images.extend(
            plan.textures
                .iter()
                .map(|image| (image.id, Texture::filled(&self.gpu, image))),
        );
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
        match &mut self.light {
            Some(light) if light.suits(picture) => {
                if picture.paint != Paint::Keep {
                    light.swap();
                }
            }
            light => {
                *light = Some(Light::new(&self.gpu, picture));
                self.bind_groups.clear();
            }
        }
    }

    pub fn light(&self) -> &Light {
        self.light
            .as_ref()
            .expect("only a plan with a picture can use the light textures")
    }

    pub fn record(&mut self, recorder: &mut Recorder, kind: Pass, ops: &[Op]) {
        let both_dispatch = |a: &Op, b: &Op| matches!((a, b), (Op::Dispatch(_), Op::Dispatch(_)));
        for run in ops.chunk_by(both_dispatch) {
            match &run[0] {
                Op::Clear(buffer) => {
                    recorder
                        .encoder
                        .clear_buffer(self.buffers.get(*buffer), 0, None)
                }
                Op::Copy { from, to } => {
                    recorder.encoder.copy_buffer_to_buffer(
                        self.buffers.get(from.buffer),
                        from.offset,
                        self.buffers.get(*to),
                        0,
                        from.size,
                    );
                }
                Op::MeasureLight(rows) => {
                    let shader = Shader::new(&shaders::DRAW_MEASURE_LIGHT, &[]);
                    let measure =
                        Dispatch::new(shader, self.light().current().texture().height(), 64);
                    self.record(
                        recorder,
                        kind,
                        &[measure.wired(Wiring::of([("row_light", *rows)])).into()],
                    );
                }
                // Neighbouring dispatches share a pass. Each still sees what the one before it wrote.
                Op::Dispatch(_) => {
                    let mut pass = recorder.compute(kind);
                    run.iter()
                        .filter_map(Op::dispatch)
                        .for_each(|dispatch| self.dispatch(&mut pass, dispatch));
                }
            }
        }
    }

    fn dispatch(&mut self, pass: &mut wgpu::ComputePass, dispatch: &Dispatch) {
        let pipeline = self
            .gpu
            .pipelines
            .compute(&dispatch.shader, dispatch.grid.lanes);
        pass.set_pipeline(&pipeline.raw);
        pass.set_bind_group(
            0,
            &self.bind_group(&pipeline.interface, &dispatch.wiring),
            &[],
        );
        match dispatch.indirect {
            Some(counts) => pass.dispatch_workgroups_indirect(self.buffers.get(counts), 0),
            // An empty dispatch is valid, but Chromium warns about it.
            None if dispatch.grid.columns == 0 => {}
            None => pass.dispatch_workgroups(dispatch.grid.columns, dispatch.grid.rows, 1),
        }
    }

    /// Gives each binding the resource of the same name.
    pub fn bind_group(&mut self, interface: &Interface, wiring: &Wiring) -> wgpu::BindGroup {
        let key = (
            interface.layout.clone(),
            wiring.clone(),
            self.light.as_ref().map_or(0, |light| light.newest),
        );
        if let Some(group) = self.bind_groups.get(&key) {
            return group.clone();
        }
        let group = self.new_bind_group(interface, wiring, None);
        // Edited kernels bring new layouts without end.
        if self.bind_groups.len() >= 1024 {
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
        let entry = |binding: &&Binding| wgpu::BindGroupEntry {
            binding: binding.number,
            resource: canvas
                .filter(|_| binding.name.ends_with("_canvas"))
                .map_or_else(
                    || self.resource(binding, wiring),
                    wgpu::BindingResource::TextureView,
                ),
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
        let view = match (binding.kind, id.name) {
            (BindingKind::Uniform | BindingKind::Read | BindingKind::ReadWrite, _) => {
                return self.buffers.get(id).as_entire_binding();
            }
            (BindingKind::Sampler, _) => return wgpu::BindingResource::Sampler(&self.sampler),
            (_, "light" | "next_light") => self.light().current(),
            (_, "previous_light") => self.light().previous(),
            (_, "bloom") => &self.light().blooms[id.slot as usize].0,
            _ => &self.images[&id].0,
        };
        wgpu::BindingResource::TextureView(view)
    }
}
