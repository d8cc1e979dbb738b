//! Times the passes of a frame with timestamp queries, without ever waiting for them.

use plan::timing::{Pass, Timing};
use plan::{Probe, Sample};

use crate::gpu::Gpu;
use crate::readback::Readback;

/// A frame with more passes than this is not timed.
const MOST_PASSES: u32 = 256;
const BYTES: u64 = 2 * MOST_PASSES as u64 * size_of::<u64>() as u64;

pub struct Timer {
    /// Made at first use, with the buffer that they are resolved into.
    queries: Option<(wgpu::QuerySet, wgpu::Buffer)>,
    /// The frame being recorded, if it is being timed.
    recording: Option<(Probe, Vec<Pass>)>,
    readback: Readback<(Probe, Vec<Pass>)>,
    /// Asked of a device that has no timestamps.
    unanswerable: Vec<Probe>,
}

impl Timer {
    pub fn new() -> Self {
        Self {
            queries: None,
            recording: None,
            readback: Readback::new("timestamps"),
            unanswerable: Vec::new(),
        }
    }

    pub fn begin(&mut self, gpu: &Gpu, probe: &Probe) {
        let features = gpu.device.features();
        if !features.contains(wgpu::Features::TIMESTAMP_QUERY) {
            self.unanswerable.push(probe.clone());
            return;
        }
        self.queries
            .get_or_insert_with(|| create_queries(&gpu.device));
        self.recording = Some((probe.clone(), Vec::new()));
    }

    // ANCHOR: pass
    /// Asks the device to note when the next pass begins and ends.
    pub fn compute(&mut self, pass: Pass) -> Option<wgpu::ComputePassTimestampWrites<'_>> {
        let (_, passes) = self.recording.as_mut()?;
        if passes.len() == MOST_PASSES as usize {
            self.recording = None;
            return None;
        }
        let first = 2 * passes.len() as u32;
        passes.push(pass);
        Some(wgpu::ComputePassTimestampWrites {
            query_set: &self.queries.as_ref()?.0,
            beginning_of_pass_write_index: Some(first),
            end_of_pass_write_index: Some(first + 1),
        })
    }
    // ANCHOR_END: pass

    pub fn render(&mut self, pass: Pass) -> Option<wgpu::RenderPassTimestampWrites<'_>> {
        let writes = self.compute(pass)?;
        Some(wgpu::RenderPassTimestampWrites {
            query_set: writes.query_set,
            beginning_of_pass_write_index: writes.beginning_of_pass_write_index,
            end_of_pass_write_index: writes.end_of_pass_write_index,
        })
    }

    pub fn end(&mut self, gpu: &Gpu, encoder: &mut wgpu::CommandEncoder) {
        let (Some((probe, passes)), Some((queries, resolved))) =
            (self.recording.take(), &self.queries)
        else {
            return;
        };
        // ANCHOR: resolve
        let count = 2 * passes.len() as u32;
        encoder.resolve_query_set(queries, 0..count, resolved, 0);
        // This copies them to a buffer that can be mapped, and asks for the mapping.
        self.readback.request(
            &gpu.device,
            encoder,
            &[(resolved, 0, 8 * u64::from(count))],
            (probe, passes),
        );
        // ANCHOR_END: resolve
    }

    pub fn arrived(&mut self, gpu: &Gpu) -> Vec<Sample> {
        // An f64 cannot hold a count of nanoseconds since 1970 exactly, so the high bits go.
        let milliseconds = |ticks: u64| {
            (ticks % (1 << 52)) as f64 * f64::from(gpu.queue.get_timestamp_period()) / 1e6
        };
        let mut samples = Vec::new();
        for ((probe, passes), bytes) in self.readback.arrived() {
            let ticks: Vec<[u64; 2]> = bytemuck::pod_collect_to_vec(&bytes);
            let spans = ticks.into_iter().map(|pair| pair.map(milliseconds));
            let timing = Timing::of(passes.into_iter().zip(spans));
            samples.push(Sample {
                pane: 0,
                probe,
                bytes: bytemuck::bytes_of(&timing).to_vec(),
            });
        }
        for probe in self.unanswerable.drain(..) {
            samples.push(Sample {
                pane: 0,
                probe,
                bytes: Vec::new(),
            });
        }
        samples
    }

    pub fn is_waiting(&self) -> bool {
        self.readback.is_waiting()
    }
}

fn create_queries(device: &wgpu::Device) -> (wgpu::QuerySet, wgpu::Buffer) {
    let set = device.create_query_set(&wgpu::QuerySetDescriptor {
        label: None,
        ty: wgpu::QueryType::Timestamp,
        count: 2 * MOST_PASSES,
    });
    let resolved = device.create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size: BYTES,
        usage: wgpu::BufferUsages::QUERY_RESOLVE | wgpu::BufferUsages::COPY_SRC,
        mapped_at_creation: false,
    });
    (set, resolved)
}

impl Drop for Timer {
    fn drop(&mut self) {
        if let Some((queries, resolved)) = &self.queries {
            queries.destroy();
            resolved.destroy();
        }
    }
}
