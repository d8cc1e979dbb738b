//! Looks for the NaNs that an edit can leave in a field. They outlive the edit, since arithmetic on one gives another.

use crate::inspector::record_of;
use crate::plan::{Plan, Span};
use crate::record::Record;

/// Particles are in no order, so the first few stand for all.
const SAMPLED: u64 = 256;

/// The bytes to read back, and what they mean.
pub fn sample(plan: &Plan) -> Option<(Span, Record<'static>)> {
    let [.., drawn] = plan.population.buffers;
    let buffer = plan.buffers.iter().find(|buffer| buffer.id == drawn)?;
    let record = record_of(plan, drawn);
    let stride = 4 * record.words() as u64;
    let count = SAMPLED
        .min(plan.population.count.unwrap_or(plan.resident).into())
        .min(buffer.size / stride);
    (count > 0).then_some((drawn.bytes(0, count * stride), record))
}

pub fn is_damaged(words: &[u32], record: Record) -> bool {
    record
        .columns()
        .filter(|column| column.is_float())
        .any(|column| {
            words
                .chunks_exact(record.words())
                .any(|words| !f32::from_bits(words[column.offset]).is_finite())
        })
}
