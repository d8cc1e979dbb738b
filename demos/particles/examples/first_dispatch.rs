//! One step of the attractor in plain wgpu, from asking for a device to reading the answer.
//!
//!     cargo run --package particles --example first_dispatch

use std::error::Error;

use glam::Vec2;
use plan::Particle;
use scenes::attractor::Params;
use wgpu::BufferUsages as Usage;
use wgpu::util::{BufferInitDescriptor, DeviceExt};
use wgsl::Shader;

const COUNT: u32 = 1000;

async fn step_once(start: &[Particle], params: Params) -> Result<Vec<Particle>, Box<dyn Error>> {
    // ANCHOR: device
    let instance = wgpu::Instance::default();
    let adapter = instance.request_adapter(&Default::default()).await?;
    let (device, queue) = adapter.request_device(&Default::default()).await?;
    // ANCHOR_END: device

    // ANCHOR: buffers
    let particle_buffer = device.create_buffer_init(&BufferInitDescriptor {
        label: Some("particles"),
        contents: bytemuck::cast_slice(start),
        usage: Usage::STORAGE | Usage::COPY_SRC,
    });
    let params_buffer = device.create_buffer(&wgpu::BufferDescriptor {
        label: Some("params"),
        size: size_of::<Params>() as u64,
        usage: Usage::UNIFORM | Usage::COPY_DST,
        mapped_at_creation: false,
    });
    // ANCHOR_END: buffers

    // The kernel, joined with what it needs from the files that it uses.
    let source = library::book()
        .module(&Shader::new("attractor/step.wgsl", &[]))
        .to_text();

    // ANCHOR: pipeline
    let module = device.create_shader_module(wgpu::ShaderModuleDescriptor {
        label: Some("step"),
        source: wgpu::ShaderSource::Wgsl(source.into()),
    });
    let pipeline = device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
        label: Some("step"),
        layout: None, // Work it out from the shader.
        module: &module,
        entry_point: Some("main"),
        compilation_options: Default::default(),
        cache: None,
    });
    // ANCHOR_END: pipeline

    // ANCHOR: bind_group
    let entries = [
        wgpu::BindGroupEntry {
            binding: 0,
            resource: params_buffer.as_entire_binding(),
        },
        wgpu::BindGroupEntry {
            binding: 1,
            resource: particle_buffer.as_entire_binding(),
        },
    ];
    let bind_group = device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: Some("step"),
        layout: &pipeline.get_bind_group_layout(0),
        entries: &entries,
    });
    // ANCHOR_END: bind_group

    // ANCHOR: frame
    queue.write_buffer(&params_buffer, 0, bytemuck::bytes_of(&params));
    let mut encoder = device.create_command_encoder(&Default::default());
    {
        let mut pass = encoder.begin_compute_pass(&Default::default());
        pass.set_pipeline(&pipeline);
        pass.set_bind_group(0, &bind_group, &[]);
        pass.dispatch_workgroups(params.count.div_ceil(64), 1, 1);
    }
    queue.submit([encoder.finish()]);
    // ANCHOR_END: frame

    // ANCHOR: read_back
    let staging = device.create_buffer(&wgpu::BufferDescriptor {
        label: Some("staging"),
        size: particle_buffer.size(),
        usage: Usage::MAP_READ | Usage::COPY_DST,
        mapped_at_creation: false,
    });
    let mut encoder = device.create_command_encoder(&Default::default());
    encoder.copy_buffer_to_buffer(&particle_buffer, 0, &staging, 0, None);
    encoder.map_buffer_on_submit(&staging, wgpu::MapMode::Read, .., |_| {});
    queue.submit([encoder.finish()]);
    // A browser cannot wait like this: there, carry on and read it in the callback.
    device.poll(wgpu::PollType::wait_indefinitely())?;
    let particles = bytemuck::pod_collect_to_vec(&staging.get_mapped_range(..)?);
    // ANCHOR_END: read_back
    Ok(particles)
}

/// A ring of particles at rest, after a tenth of a second's pull towards its centre.
fn ring_after_one_step() -> Result<Vec<Particle>, Box<dyn Error>> {
    let on_ring = |index| Particle {
        position: Vec2::from_angle(index as f32),
        velocity: Vec2::ZERO,
    };
    let start: Vec<Particle> = (0..COUNT).map(on_ring).collect();
    let params = Params {
        time_step: 0.1,
        attraction: 1.08,
        damping: 1.0,
        count: COUNT,
        ..Params::default()
    };
    pollster::block_on(step_once(&start, params))
}

fn main() -> Result<(), Box<dyn Error>> {
    println!("{:?}", ring_after_one_step()?[0]);
    Ok(())
}

#[test]
fn every_particle_falls_inwards() {
    let particles = ring_after_one_step().unwrap();
    assert_eq!(particles.len(), COUNT as usize);
    // The pull is 1.08 / (1 + 0.08) = 1, so the speed becomes 0.1 and the ring shrinks by 0.01.
    for particle in particles {
        assert!(
            (particle.position.length() - 0.99).abs() < 1e-5,
            "{particle:?}"
        );
    }
}
