//! Brings bytes back without ever waiting for them.

use std::collections::VecDeque;
use std::sync::{Arc, OnceLock};

/// Past this, requests are dropped until the device catches up. A lab that runs ahead makes over a
/// hundred at once.
const MOST_IN_FLIGHT: usize = 256;

struct Pending<T> {
    label: T,
    staging: wgpu::Buffer,
    length: u64,
    /// Set when mapping ends, to whether it worked.
    mapped: Arc<OnceLock<bool>>,
}

/// Each request has a `T`, which comes back with its bytes.
pub struct Readback<T> {
    name: &'static str,
    pending: VecDeque<Pending<T>>,
    /// Staging buffers are reused, so a steady lab allocates none.
    spare: Vec<wgpu::Buffer>,
}

impl<T> Readback<T> {
    pub fn new(name: &'static str) -> Self {
        Self {
            name,
            pending: VecDeque::new(),
            spare: Vec::new(),
        }
    }

    /// Each part is a buffer, an offset and a size. They come back one after another.
    pub fn request(
        &mut self,
        device: &wgpu::Device,
        encoder: &mut wgpu::CommandEncoder,
        parts: &[(&wgpu::Buffer, u64, u64)],
        label: T,
    ) {
        if self.pending.len() >= MOST_IN_FLIGHT {
            return;
        }
        let staging = self.staging(device, parts.iter().map(|(.., size)| size).sum());
        let mut length = 0;
        for &(buffer, offset, size) in parts {
            encoder.copy_buffer_to_buffer(buffer, offset, &staging, length, size);
            length += size;
        }
        let mapped = Arc::new(OnceLock::new());
        let outcome = mapped.clone();
        encoder.map_buffer_on_submit(&staging, wgpu::MapMode::Read, ..length, move |result| {
            outcome.get_or_init(|| result.is_ok());
        });
        self.pending.push_back(Pending {
            label,
            staging,
            length,
            mapped,
        });
    }

    fn staging(&mut self, device: &wgpu::Device, size: u64) -> wgpu::Buffer {
        match self.spare.pop() {
            Some(buffer) if buffer.size() >= size => return buffer,
            Some(too_small) => too_small.destroy(),
            None => {}
        }
        device.create_buffer(&wgpu::BufferDescriptor {
            label: Some(self.name),
            size,
            usage: wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        })
    }

    /// What has arrived, in the order that it was asked for.
    pub fn arrived(&mut self) -> Vec<(T, Vec<u8>)> {
        let mut arrived = Vec::new();
        let has_ended = |pending: &mut Pending<T>| pending.mapped.get().is_some();
        while let Some(done) = self.pending.pop_front_if(has_ended) {
            // Mapping fails when the device is lost, which `Gpu::check` reports.
            if done.mapped.get() == Some(&true)
                && let Ok(bytes) = done
                    .staging
                    .get_mapped_range(..done.length)
                    .map(|view| view.to_vec())
            {
                done.staging.unmap();
                self.spare.push(done.staging);
                arrived.push((done.label, bytes));
            }
        }
        arrived
    }

    pub fn is_waiting(&self) -> bool {
        !self.pending.is_empty()
    }
}

impl<T> Drop for Readback<T> {
    fn drop(&mut self) {
        for buffer in &self.spare {
            buffer.destroy();
        }
        for pending in &self.pending {
            pending.staging.destroy();
        }
    }
}
