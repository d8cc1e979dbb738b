//! One pane's buffers, as plain words.

use std::collections::HashMap;

use plan::{BufferId, Op, Plan, Probe, Span};

#[derive(Default)]
pub struct Memory {
    buffers: HashMap<BufferId, Vec<u32>>,
}

fn undeclared(id: BufferId) -> ! {
    panic!("the plan uses a buffer, {id:?}, that it does not declare")
}

impl Memory {
    /// Makes the plan's buffers exist, and does its uploads.
    pub fn prepare(&mut self, plan: &Plan) {
        self.buffers
            .retain(|id, _| plan.buffers.iter().any(|buffer| buffer.id == *id));
        for buffer in &plan.buffers {
            self.buffers
                .entry(buffer.id)
                .or_default()
                .resize(buffer.size as usize / 4, 0);
        }
        for upload in &plan.uploads {
            self.write(upload.buffer, &upload.bytes);
        }
    }

    /// Does a clear or a copy.
    pub fn transfer(&mut self, op: &Op) {
        match *op {
            // There are no textures here, and the first kernel that uses one says so.
            Op::Clear(texture) if !self.contains(texture) => {}
            Op::Clear(buffer) => self.words(buffer).fill(0),
            Op::Copy { from, to, offset } => {
                let bytes = self.span(from).to_vec();
                self.write_at(to, offset, &bytes);
            }
            Op::MeasureLight(_) | Op::Dispatch(_) => {}
        }
    }

    pub fn contains(&self, id: BufferId) -> bool {
        self.buffers.contains_key(&id)
    }

    pub fn words(&mut self, id: BufferId) -> &mut Vec<u32> {
        self.buffers.get_mut(&id).unwrap_or_else(|| undeclared(id))
    }

    pub fn bytes(&self, id: BufferId) -> &[u8] {
        bytemuck::cast_slice(self.buffers.get(&id).unwrap_or_else(|| undeclared(id)))
    }

    pub fn span(&self, span: Span) -> &[u8] {
        &self.bytes(span.buffer)[span.offset as usize..][..span.size as usize]
    }

    pub fn write(&mut self, id: BufferId, bytes: &[u8]) {
        self.write_at(id, 0, bytes);
    }

    fn write_at(&mut self, id: BufferId, offset: u64, bytes: &[u8]) {
        let whole: &mut [u8] = bytemuck::cast_slice_mut(self.words(id));
        whole[offset as usize..][..bytes.len()].copy_from_slice(bytes);
    }

    pub fn read(&self, probe: &Probe) -> Vec<u8> {
        let mut bytes = Vec::new();
        for &span in &probe.spans {
            bytes.extend_from_slice(self.span(span));
        }
        bytes
    }
}
