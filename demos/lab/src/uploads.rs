//! Remembers what the device's uniforms and tables hold, so that the same bytes are not sent twice.

use std::collections::BTreeMap;

use plan::{BufferId, Plan, Upload, Usage};

#[derive(Clone, Default)]
pub struct Uploads {
    by_pane: BTreeMap<u32, Vec<Upload>>,
}

impl Uploads {
    pub fn drop_repeats(&mut self, plan: &mut Plan) {
        // A kernel may have changed any other buffer since it was last written.
        let is_read_only = |upload: &&Upload| {
            let buffer = plan
                .buffers
                .iter()
                .find(|buffer| buffer.id == upload.buffer);
            buffer.is_some_and(|buffer| buffer.usage != Usage::Storage)
        };
        let latest = plan.uploads.iter().filter(is_read_only).cloned().collect();
        let held = self.by_pane.insert(plan.pane, latest).unwrap_or_default();
        plan.uploads.retain(|upload| !held.contains(upload));
    }

    pub fn held(&self, pane: u32, buffer: BufferId) -> Option<&[u8]> {
        let upload = self
            .by_pane
            .get(&pane)?
            .iter()
            .find(|upload| upload.buffer == buffer)?;
        Some(&upload.bytes)
    }
}
