//! Brings probed bytes back without ever waiting for them.

use std::collections::VecDeque;
use std::sync::{Arc, OnceLock};

use scenes::plan::{Probe, Sample};

use crate::buffers::Buffers;

/// Past this, probes are dropped until the device catches up.
const MOST_IN_FLIGHT: usize = 48;

struct Pending {
    pane: u32,
    probe: Probe,
    staging: wgpu::Buffer,
    /// Set when mapping ends, to whether it worked.
    mapped: Arc<OnceLock<bool>>,
}

#[derive(Default)]
pub struct Readback {
    pending: VecDeque<Pending>,
    /// Staging buffers are reused, so a steady lab allocates none.
    spare: Vec<wgpu::Buffer>,
}

fn length(probe: &Probe) -> u64 {
    probe.spans.iter().map(|span| span.size).sum()
}

impl Readback {
    pub fn request(
        &mut self,
        device: &wgpu::Device,
        encoder: &mut wgpu::CommandEncoder,
        buffers: &Buffers,
        pane: u32,
        probe: &Probe,
    ) {
        if self.pending.len() >= MOST_IN_FLIGHT {
            return;
        }
        let staging = self.staging(device, length(probe));
        let mut written = 0;
        for span in &probe.spans {
            encoder.copy_buffer_to_buffer(
                buffers.get(span.buffer),
                span.offset,
                &staging,
                written,
                span.size,
            );
            written += span.size;
        }
        let mapped = Arc::new(OnceLock::new());
        let outcome = mapped.clone();
        encoder.map_buffer_on_submit(&staging, wgpu::MapMode::Read, ..written, move |result| {
            outcome.get_or_init(|| result.is_ok());
        });
        self.pending.push_back(Pending { pane, probe: probe.clone(), staging, mapped });
    }

    fn staging(&mut self, device: &wgpu::Device, size: u64) -> wgpu::Buffer {
        match self.spare.pop() {
            Some(buffer) if buffer.size() >= size => return buffer,
            Some(too_small) => too_small.destroy(),
            None => {}
        }
        device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("readback"),
            size,
            usage: wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        })
    }

    /// The samples that have arrived, in the order that they were asked for.
    pub fn arrived(&mut self) -> Vec<Sample> {
        let mut samples = Vec::new();
        while let Some(done) = self.pending.pop_front_if(|pending| pending.mapped.get().is_some()) {
            // Mapping fails when the device is lost, which `Gpu::check` reports.
            if done.mapped.get() == Some(&true)
                && let Ok(bytes) =
                    done.staging.get_mapped_range(..length(&done.probe)).map(|view| view.to_vec())
            {
                done.staging.unmap();
                self.spare.push(done.staging);
                samples.push(Sample { pane: done.pane, probe: done.probe, bytes });
            }
        }
        samples
    }

    pub fn is_waiting(&self) -> bool {
        !self.pending.is_empty()
    }
}

impl Drop for Readback {
    fn drop(&mut self) {
        self.spare
            .iter()
            .chain(self.pending.iter().map(|pending| &pending.staging))
            .for_each(wgpu::Buffer::destroy);
    }
}
