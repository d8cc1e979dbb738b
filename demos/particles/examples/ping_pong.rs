//! Two buffers that take turns, for a kernel whose invocations read what others write.
//!
//!     cargo run --package particles --example ping_pong

use std::error::Error;

use wgpu::BufferUsages as Usage;
use wgpu::util::{BufferInitDescriptor, DeviceExt};

async fn follow(start: &[f32], steps: usize) -> Result<Vec<f32>, Box<dyn Error>> {
    let adapter = wgpu::Instance::default()
        .request_adapter(&Default::default())
        .await?;
    let (device, queue) = adapter.request_device(&Default::default()).await?;
    let pipeline = device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
        label: Some("follow"),
        layout: None,
        module: &device
            .create_shader_module(wgpu::include_wgsl!("../../../shaders/examples/follow.wgsl")),
        entry_point: Some("main"),
        compilation_options: Default::default(),
        cache: None,
    });
    let buffer = |usage| {
        device.create_buffer_init(&BufferInitDescriptor {
            label: None,
            contents: bytemuck::cast_slice(start),
            usage,
        })
    };
    let [a, b] = [(); 2].map(|()| buffer(Usage::STORAGE | Usage::COPY_SRC));
    let bind = |before: &wgpu::Buffer, after: &wgpu::Buffer| {
        device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &pipeline.get_bind_group_layout(0),
            entries: &[
                wgpu::BindGroupEntry {
                    binding: 0,
                    resource: before.as_entire_binding(),
                },
                wgpu::BindGroupEntry {
                    binding: 1,
                    resource: after.as_entire_binding(),
                },
            ],
        })
    };
    let groups = (start.len() as u32).div_ceil(64);

    let mut encoder = device.create_command_encoder(&Default::default());
    let mut pass = encoder.begin_compute_pass(&Default::default());
    pass.set_pipeline(&pipeline);
    // ANCHOR: swap
    let directions = [bind(&a, &b), bind(&b, &a)];
    for step in 0..steps {
        pass.set_bind_group(0, &directions[step % 2], &[]);
        pass.dispatch_workgroups(groups, 1, 1);
    }
    let newest = [&a, &b][steps % 2];
    // ANCHOR_END: swap
    drop(pass);

    let staging = buffer(Usage::MAP_READ | Usage::COPY_DST);
    encoder.copy_buffer_to_buffer(newest, 0, &staging, 0, None);
    encoder.map_buffer_on_submit(&staging, wgpu::MapMode::Read, .., |_| {});
    queue.submit([encoder.finish()]);
    device.poll(wgpu::PollType::wait_indefinitely())?;
    Ok(bytemuck::pod_collect_to_vec(&staging.get_mapped_range(..)?))
}

fn main() -> Result<(), Box<dyn Error>> {
    println!(
        "{:?}",
        pollster::block_on(follow(&[0.0, 1.0, 2.0, 3.0, 4.0], 3))?
    );
    Ok(())
}

#[test]
fn the_ring_turns_one_place_a_step() {
    let start: Vec<f32> = (0..1000).map(|index| index as f32).collect();
    for steps in [6, 7] {
        let mut expected = start.clone();
        expected.rotate_right(steps);
        assert_eq!(pollster::block_on(follow(&start, steps)).unwrap(), expected);
    }
}
