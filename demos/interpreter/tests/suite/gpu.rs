//! Runs a kernel with wgpu, for the interpreter to be compared with.

use std::sync::LazyLock;

use wgpu::BufferUsages as Usage;
use wgpu::util::{BufferInitDescriptor, DeviceExt};

static GPU: LazyLock<(wgpu::Device, wgpu::Queue)> = LazyLock::new(|| {
    let adapter =
        pollster::block_on(wgpu::Instance::default().request_adapter(&Default::default())).unwrap();
    pollster::block_on(adapter.request_device(&Default::default())).unwrap()
});

/// Buffer `n` is binding `n`, and the kernel must use them all. The dispatch is indirect.
pub fn run(text: &str, buffers: &[Vec<u32>], groups: [u32; 3]) -> Vec<Vec<u32>> {
    let (device, queue) = &*GPU;
    let source = wgpu::ShaderSource::Wgsl(text.into());
    let pipeline = device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
        label: None,
        layout: None,
        module: &device.create_shader_module(wgpu::ShaderModuleDescriptor {
            label: None,
            source,
        }),
        entry_point: Some("main"),
        compilation_options: Default::default(),
        cache: None,
    });
    let upload = |words: &[u32], usage| {
        device.create_buffer_init(&BufferInitDescriptor {
            label: None,
            contents: bytemuck::cast_slice(words),
            usage,
        })
    };
    let bound: Vec<_> = buffers
        .iter()
        .map(|words| upload(words, Usage::STORAGE | Usage::UNIFORM | Usage::COPY_SRC))
        .collect();
    let entries: Vec<_> = (0..)
        .zip(&bound)
        .map(|(binding, buffer)| wgpu::BindGroupEntry {
            binding,
            resource: buffer.as_entire_binding(),
        })
        .collect();
    let layout = &pipeline.get_bind_group_layout(0);
    let group = device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: None,
        layout,
        entries: &entries,
    });

    let mut encoder = device.create_command_encoder(&Default::default());
    {
        let mut pass = encoder.begin_compute_pass(&Default::default());
        pass.set_pipeline(&pipeline);
        pass.set_bind_group(0, &group, &[]);
        pass.dispatch_workgroups_indirect(&upload(&groups, Usage::INDIRECT), 0);
    }
    let copies: Vec<_> = buffers
        .iter()
        .map(|words| upload(words, Usage::MAP_READ | Usage::COPY_DST))
        .collect();
    for (buffer, copy) in bound.iter().zip(&copies) {
        encoder.copy_buffer_to_buffer(buffer, 0, copy, 0, None);
        encoder.map_buffer_on_submit(copy, wgpu::MapMode::Read, .., |_| {});
    }
    queue.submit([encoder.finish()]);
    device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
    copies
        .iter()
        .map(|copy| bytemuck::pod_collect_to_vec(&copy.get_mapped_range(..).unwrap()))
        .collect()
}
