//! Compares an answer's buffers with the expected ones.

use coursework::exercise::{Comparison, Exercise, Outcome};
use wgsl::layout::Column;

use crate::buffer::Buffer;

#[derive(Debug)]
pub struct Difference {
    pub sentence: String,
    pub(crate) buffer: String,
    pub(crate) record: usize,
    pub(crate) word: u32,
    /// Whether both sides were sorted first, so that the place means nothing to the reader.
    pub(crate) sorted: bool,
    pub(crate) outcome: Outcome,
}

pub fn first_difference(
    exercise: &Exercise,
    expected: &[Buffer],
    got: &[Buffer],
) -> Option<Difference> {
    for (sorted, expected, got) in compared(exercise, expected, got) {
        for (record, (wanted, found)) in expected.records().zip(got.records()).enumerate() {
            let mut columns = expected.record().columns.iter();
            let Some(column) = columns.find(|column| differs(exercise, column, wanted, found))
            else {
                continue;
            };
            let preface = if sorted {
                "Any order will do, so both sides are shown sorted. Then "
            } else {
                ""
            };
            return Some(Difference {
                sentence: format!(
                    "{preface}`{}` should be {}, and is {}.",
                    expected.cell_name(record, column),
                    column.print(wanted),
                    column.print(found)
                ),
                buffer: expected.declared.name.clone(),
                record,
                word: (record * wanted.len() + column.offset) as u32,
                sorted,
                outcome: outcome(exercise, &expected, &got, record),
            });
        }
    }
    None
}

/// The start of the first output, for an answer that is right and fails anyway.
pub fn agreement(
    exercise: &Exercise,
    input: &[Buffer],
    expected: &[Buffer],
    got: &[Buffer],
) -> Option<Outcome> {
    let changed = |buffer: &Buffer| {
        !input.iter().any(|before| {
            before.declared.name == buffer.declared.name && before.words == buffer.words
        })
    };
    let (_, expected, got) =
        compared(exercise, expected, got).min_by_key(|(_, expected, _)| !changed(expected))?;
    Some(outcome(exercise, &expected, &got, 0))
}

/// Each output that counts, and whether it has been sorted.
fn compared<'a>(
    exercise: &'a Exercise,
    expected: &'a [Buffer],
    got: &'a [Buffer],
) -> impl Iterator<Item = (bool, Buffer, Buffer)> + 'a {
    let outputs = expected
        .iter()
        .zip(got)
        .filter(|(buffer, _)| buffer.declared.writable);
    outputs.filter_map(|(expected, got)| {
        let comparison = exercise.compare.get(&expected.declared.name);
        match comparison {
            None => Some((false, expected.clone(), got.clone())),
            Some(Comparison::Unordered) => Some((true, in_order(expected), in_order(got))),
            Some(Comparison::Ignored) => None,
        }
    })
}

/// Largest first, which leaves unused records at the end.
fn in_order(buffer: &Buffer) -> Buffer {
    let mut records: Vec<&[u32]> = buffer.records().collect();
    records.sort_unstable_by(|a, b| b.cmp(a));
    Buffer {
        declared: buffer.declared.clone(),
        words: records.concat(),
    }
}

fn differs(exercise: &Exercise, column: &Column, expected: &[u32], got: &[u32]) -> bool {
    let [expected, got] = [expected, got].map(|record| record[column.offset]);
    let [wanted, found] = [expected, got].map(f32::from_bits);
    let close = (wanted - found).abs() <= exercise.tolerance * wanted.abs().max(1.0);
    expected != got && !(column.is_float() && close)
}

fn outcome(exercise: &Exercise, expected: &Buffer, got: &Buffer, focus: usize) -> Outcome {
    let window = expected.window(focus);
    let wrong = expected.record().columns.iter().map(|column| {
        let shown = expected
            .records()
            .zip(got.records())
            .skip(window.start)
            .take(window.len());
        shown
            .map(|(wanted, found)| differs(exercise, column, wanted, found))
            .collect()
    });
    Outcome {
        expected: expected.excerpt(focus),
        got: got.excerpt(focus),
        wrong: wrong.collect(),
    }
}
