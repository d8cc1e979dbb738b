//! Looks for the NaNs that an edit can leave in a field.
//! They outlive the edit, since arithmetic on one gives another.

use plan::{Plan, Span};
use wgsl::Library;
use wgsl::layout::Record;

/// Particles are in no order, so the first few stand for all.
const SAMPLED: u64 = 256;

/// The bytes to read back, and what they mean.
pub fn sample(plan: &Plan, library: &Library) -> Option<(Span, Record)> {
    let [.., drawn] = plan.population.buffers;
    let buffer = plan.buffers.iter().find(|buffer| buffer.id == drawn)?;
    let record = plan.record(drawn, library);
    let stride = record.bytes();
    let count = SAMPLED
        .min(plan.population.count.unwrap_or(plan.resident).into())
        .min(buffer.size / stride);
    (count > 0).then_some((drawn.bytes(0, count * stride), record))
}

pub fn is_damaged(words: &[u32], record: &Record) -> bool {
    for particle in words.chunks_exact(record.words) {
        for column in record.columns.iter() {
            if column.is_float() && !f32::from_bits(particle[column.offset]).is_finite() {
                return true;
            }
        }
    }
    false
}
