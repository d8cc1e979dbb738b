//! One world's resources, and the compute work of its plans.

use std::collections::HashMap;

use scenes::picture::{Paint, Picture};
use scenes::plan::{Dispatch, Op, Plan, Wiring};
use scenes::shader::{Binding, BindingKind, Shader};
use scenes::shaders;

use crate::Gpu;
use crate::buffers::Buffers;
use crate::light::Light;
use crate::pipelines::Interface;

pub struct Pane {
    pub gpu: Gpu,
    pub buffers: Buffers,
    /// The latest picture, which is shown again until a plan brings another.
    pub picture: Option<Picture>,
    light: Option<Light>,
    /// By layout, wiring and which light texture is newest.
    bind_groups: HashMap<(wgpu::BindGroupLayout, Wiring, usize), wgpu::BindGroup>,
}

impl Pane {
    pub fn new(gpu: Gpu) -> Self {
        Self { gpu, buffers: Buffers::default(), picture: None, light: None, bind_groups: HashMap::new() }
    }

    /// Makes the plan's resources exist, and queues its uploads.
    pub fn prepare(&mut self, plan: &Plan) {
        if self.buffers.declare(&self.gpu, &plan.buffers) {
            self.bind_groups.clear();
        }
        for upload in &plan.uploads {
            self.gpu.queue.write_buffer(self.buffers.get(upload.buffer), 0, &upload.bytes);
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
                *light = Some(Light::new(&self.gpu.device, picture));
                self.bind_groups.clear();
            }
        }
    }

    pub fn light(&self) -> &Light {
        self.light.as_ref().expect("only a plan with a picture can use the light textures")
    }

    pub fn record(&mut self, encoder: &mut wgpu::CommandEncoder, ops: &[Op]) {
        let both_dispatch = |a: &Op, b: &Op| matches!((a, b), (Op::Dispatch(_), Op::Dispatch(_)));
        for run in ops.chunk_by(both_dispatch) {
            match &run[0] {
                Op::Clear(buffer) => encoder.clear_buffer(self.buffers.get(*buffer), 0, None),
                Op::Copy { from, to } => {
                    encoder.copy_buffer_to_buffer(
                        self.buffers.get(from.buffer),
                        from.offset,
                        self.buffers.get(*to),
                        0,
                        from.size,
                    );
                }
                Op::MeasureLight(rows) => {
                    let shader = Shader::new(&shaders::DRAW_MEASURE_LIGHT, &[]);
                    let measure = Dispatch::helping(shader, self.light().current().texture().height(), 64);
                    self.record(encoder, &[measure.wired(Wiring::of([("row_light", *rows)])).into()]);
                }
                // Neighbouring dispatches share a pass. Each still sees what the one before it wrote.
                Op::Dispatch(_) => {
                    let mut pass = encoder.begin_compute_pass(&Default::default());
                    run.iter()
                        .filter_map(Op::dispatch)
                        .for_each(|dispatch| self.dispatch(&mut pass, dispatch));
                }
            }
        }
    }

    fn dispatch(&mut self, pass: &mut wgpu::ComputePass, dispatch: &Dispatch) {
        let pipeline = self.gpu.pipelines.compute(&dispatch.shader, dispatch.grid.lanes);
        pass.set_pipeline(&pipeline.raw);
        pass.set_bind_group(0, &self.bind_group(&pipeline.interface, &dispatch.wiring), &[]);
        match dispatch.indirect {
            Some(counts) => pass.dispatch_workgroups_indirect(self.buffers.get(counts), 0),
            // An empty dispatch is valid, but Chromium warns about it.
            None if dispatch.grid.columns == 0 => {}
            None => pass.dispatch_workgroups(dispatch.grid.columns, dispatch.grid.rows, 1),
        }
    }

    /// Gives each binding the resource of the same name.
    pub fn bind_group(&mut self, interface: &Interface, wiring: &Wiring) -> wgpu::BindGroup {
        let key =
            (interface.layout.clone(), wiring.clone(), self.light.as_ref().map_or(0, |light| light.newest));
        if let Some(group) = self.bind_groups.get(&key) {
            return group.clone();
        }
        let entry = |binding: &&Binding| wgpu::BindGroupEntry {
            binding: binding.number,
            resource: self.resource(binding, wiring),
        };
        let entries: Vec<_> = interface.bindings.iter().map(entry).collect();
        let descriptor =
            wgpu::BindGroupDescriptor { label: None, layout: &interface.layout, entries: &entries };
        let group = self.gpu.device.create_bind_group(&descriptor);
        self.bind_groups.insert(key, group.clone());
        group
    }

    fn resource(&self, binding: &Binding, wiring: &Wiring) -> wgpu::BindingResource<'_> {
        match (binding.kind, binding.name) {
            (BindingKind::Texture, "previous_light") => {
                wgpu::BindingResource::TextureView(self.light().previous())
            }
            (BindingKind::Texture | BindingKind::StorageTexture, _) => {
                wgpu::BindingResource::TextureView(self.light().current())
            }
            (_, name) => {
                self.buffers.get(wiring.buffer(name, |id| self.buffers.contains(id))).as_entire_binding()
            }
        }
    }
}
