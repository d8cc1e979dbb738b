//! Makes an exercise's input by running its `setup`.

use analysis::{Declared, Finding, Source};
use coursework::exercise::{Case, Excerpt, Exercise};
use interpreter::{Options, Program, Run, Schedule, Watch};
use wgsl::layout::Record;

use crate::Broken;

const HARNESS: &str = include_str!("setup.wgsl");
const CASE: &str = "lab_case";
const RECORDS_SHOWN: usize = 8;

#[derive(Clone, Debug)]
pub struct Buffer {
    pub declared: Declared,
    pub words: Vec<u32>,
}

pub struct Inputs {
    setup: Program,
    declared: Vec<Declared>,
}

fn faulty(finding: Finding) -> Broken {
    Broken {
        part: "setup",
        finding,
    }
}

impl Inputs {
    pub fn new(exercise: &Exercise) -> Result<Self, Broken> {
        let kernel = [&exercise.answer[..], &exercise.given].join("\n");
        let writable = kernel
            .replace("var<uniform>", "var<storage, read_write>")
            .replace("var<storage, read>", "var<storage, read_write>");
        let options = Options {
            entry_point: "lab_setup".to_owned(),
            ..Options::default()
        };
        let source =
            Source::parse(&[&exercise.setup[..], &writable, HARNESS].join("\n")).map_err(faulty)?;
        let declared = Source::parse(&kernel).map_err(faulty)?.bindings();
        if let Some(large) = declared.iter().find(|declared| declared.record.is_none()) {
            let message = format!(
                "a record of `{}` is over 4,096 bytes, too long to compare",
                large.name
            );
            return Err(Broken {
                part: "answer",
                finding: Finding::compile(1, message),
            });
        }
        Ok(Self {
            setup: Program::compile(&source, &options).map_err(faulty)?,
            declared,
        })
    }

    pub fn make(&self, case: &Case, seed: u32) -> Result<Vec<Buffer>, Broken> {
        let empty = |declared: &Declared| {
            let records = case.lengths.get(&declared.name).copied().unwrap_or(case.n);
            let fitted = records as usize * record_of(declared).words;
            let words = if declared.fills_buffer {
                fitted
            } else {
                declared.bytes as usize / 4
            };
            Buffer {
                declared: declared.clone(),
                words: vec![0; words],
            }
        };
        let mut buffers: Vec<Buffer> = self.declared.iter().map(empty).collect();
        let declared = Declared {
            name: CASE.to_owned(),
            ..Declared::default()
        };
        buffers.push(Buffer {
            declared,
            words: vec![case.n, seed],
        });
        let mut findings = lend(&mut buffers, &self.setup, |words| {
            Run::new(&self.setup, words, [1; 3], Schedule::Fastest, Watch::Faults).finish()
        });
        buffers.pop();
        findings
            .pop()
            .map_or(Ok(buffers), |finding| Err(faulty(finding)))
    }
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
            buffer
                .into_iter()
                .for_each(|buffer| std::mem::swap(&mut buffer.words, words));
        }
    };
    exchange(&mut lent);
    let result = run(&mut lent);
    exchange(&mut lent);
    result
}

impl Buffer {
    pub(crate) fn record(&self) -> &Record {
        record_of(&self.declared)
    }

    pub(crate) fn records(&self) -> impl ExactSizeIterator<Item = &[u32]> {
        self.words.chunks(self.record().words)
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
