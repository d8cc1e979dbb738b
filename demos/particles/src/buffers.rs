//! Keeps one pane's buffers as its plans declare them.

use std::collections::HashMap;

use plan::{Buffer, BufferId};
use wgpu::BufferUsages as Usage;

use crate::gpu::Gpu;

/// In a browser, dropping a buffer frees nothing until the garbage collector runs; destroying it
/// does.
struct Owned(wgpu::Buffer);

impl Drop for Owned {
    fn drop(&mut self) {
        self.0.destroy();
    }
}

#[derive(Default)]
pub struct Buffers {
    by_id: HashMap<BufferId, Owned>,
}

impl Buffers {
    /// Creates, resizes and frees buffers to match `wanted`. Returns whether any changed.
    pub fn declare(&mut self, gpu: &Gpu, wanted: &[Buffer]) -> bool {
        let before = self.by_id.len();
        self.by_id
            .retain(|id, _| wanted.iter().any(|buffer| buffer.id == *id));
        let mut changed = self.by_id.len() != before;
        for buffer in wanted {
            let held = self.by_id.get(&buffer.id);
            if held.is_none_or(|held| held.0.size() != buffer.size) {
                self.replace(gpu, buffer);
                changed = true;
            }
        }
        changed
    }

    fn replace(&mut self, gpu: &Gpu, buffer: &Buffer) {
        let binding = if buffer.usage == plan::Usage::Uniform {
            Usage::UNIFORM
        } else {
            Usage::STORAGE | Usage::INDIRECT
        };
        let new = gpu.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some(&buffer.id.name),
            size: buffer.size,
            usage: binding | Usage::COPY_SRC | Usage::COPY_DST,
            mapped_at_creation: false,
        });
        if let Some(Owned(old)) = &self.by_id.insert(buffer.id, Owned(new.clone())) {
            // Submitted at once, so that the plan's uploads land on top of the old contents.
            let mut encoder = gpu.device.create_command_encoder(&Default::default());
            encoder.copy_buffer_to_buffer(old, 0, &new, 0, old.size().min(new.size()));
            gpu.queue.submit([encoder.finish()]);
        }
    }

    pub fn contains(&self, id: BufferId) -> bool {
        self.by_id.contains_key(&id)
    }

    pub fn get(&self, id: BufferId) -> &wgpu::Buffer {
        match self.by_id.get(&id) {
            Some(Owned(buffer)) => buffer,
            None => panic!("the plan uses a buffer, {id:?}, that it does not declare"),
        }
    }
}
