//! An exercise's buffer: its words, and the records that they make.

use analysis::Declared;
use coursework::exercise::Excerpt;
use interpreter::Program;
use wgsl::layout::{Column, Record};

const RECORDS_SHOWN: usize = 8;

#[derive(Clone, Debug)]
pub struct Buffer {
    pub declared: Declared,
    pub words: Vec<u32>,
}

impl Buffer {
    /// `records` counts only for an array with no length of its own.
    pub(crate) fn zeroed(declared: &Declared, records: u32) -> Self {
        let words = if declared.fills_buffer {
            records as usize * record_of(declared).words
        } else {
            declared.bytes as usize / 4
        };
        Self {
            declared: declared.clone(),
            words: vec![0; words],
        }
    }

    pub(crate) fn record(&self) -> &Record {
        record_of(&self.declared)
    }

    pub(crate) fn records(&self) -> impl ExactSizeIterator<Item = &[u32]> {
        self.words.chunks(self.record().words)
    }

    /// As a kernel would write it, such as `particles[3].position.x`.
    pub(crate) fn cell_name(&self, record: usize, column: &Column) -> String {
        let mut name = self.declared.name.clone();
        if self.declared.is_array {
            name += &format!("[{record}]");
        }
        if !column.name.is_empty() && !column.name.starts_with('[') {
            name.push('.');
        }
        name + &column.name
    }

    /// An output that starts as zeros tells the reader nothing.
    pub(crate) fn is_input(&self) -> bool {
        !self.declared.writable || self.words.iter().any(|&word| word != 0)
    }

    /// The records to show, so that `focus` is among them if it exists.
    pub(crate) fn window(&self, focus: usize) -> std::ops::Range<usize> {
        let end = (focus + 3).max(RECORDS_SHOWN).min(self.records().len());
        end.saturating_sub(RECORDS_SHOWN)..end
    }

    pub(crate) fn excerpt(&self, focus: usize) -> Excerpt {
        let window = self.window(focus);
        let fields = self.record().columns.iter().map(|column| {
            let shown = self.records().skip(window.start).take(window.len());
            (
                column.name.to_owned(),
                shown.map(|record| column.print(record)).collect(),
            )
        });
        Excerpt {
            buffer: self.declared.name.clone(),
            first: self.declared.is_array.then_some(window.start as u32),
            length: self.records().len() as u32,
            fields: fields.collect(),
        }
    }
}

fn record_of(declared: &Declared) -> &Record {
    declared
        .record
        .as_ref()
        .expect("a record that is too long has been refused")
}

/// Hands over the buffers that a program declares, in its order.
pub fn lend<T>(
    buffers: &mut [Buffer],
    program: &Program,
    run: impl FnOnce(&mut [Vec<u32>]) -> T,
) -> T {
    let mut lent = vec![Vec::new(); program.buffers().count()];
    let mut exchange = |lent: &mut [Vec<u32>]| {
        for (variable, words) in program.buffers().zip(lent) {
            let buffer = buffers
                .iter_mut()
                .find(|buffer| buffer.declared.name == variable.name);
            if let Some(buffer) = buffer {
                std::mem::swap(&mut buffer.words, words);
            }
        }
    };
    exchange(&mut lent);
    let result = run(&mut lent);
    exchange(&mut lent);
    result
}
