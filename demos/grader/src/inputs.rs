//! Makes an exercise's input by running its `setup`.

use analysis::{Declared, Finding, Source};
use coursework::exercise::{Case, Exercise};
use interpreter::{Options, Program, Run, Schedule, Watch};

use crate::ExerciseError;
use crate::buffer::{Buffer, lend};

const HARNESS: &str = include_str!("setup.wgsl");
const CASE: &str = "lab_case";

pub struct Inputs {
    setup: Program,
    declared: Vec<Declared>,
}

impl Inputs {
    pub fn new(exercise: &Exercise) -> Result<Self, ExerciseError> {
        let kernel = [&exercise.answer[..], &exercise.given].join("\n");
        let writable = kernel
            .replace("var<uniform>", "var<storage, read_write>")
            .replace("var<storage, read>", "var<storage, read_write>");
        let options = Options {
            entry_point: "lab_setup".to_owned(),
            ..Options::default()
        };
        let source = Source::parse(&[&exercise.setup[..], &writable, HARNESS].join("\n"))
            .map_err(ExerciseError::setup)?;
        let declared = Source::parse(&kernel)
            .map_err(ExerciseError::setup)?
            .bindings();
        if let Some(large) = declared.iter().find(|declared| declared.record.is_none()) {
            let message = format!(
                "`{}` cannot be compared: it must be a buffer, with records of at most 4,096 bytes",
                large.name
            );
            return Err(ExerciseError::answer(Finding::compile(1, message)));
        }
        Ok(Self {
            setup: Program::compile(&source, &options).map_err(ExerciseError::setup)?,
            declared,
        })
    }

    pub fn make(&self, case: &Case, seed: u32) -> Result<Vec<Buffer>, ExerciseError> {
        let mut buffers = Vec::new();
        for declared in &self.declared {
            let records = case.lengths.get(&declared.name).copied().unwrap_or(case.n);
            buffers.push(Buffer::zeroed(declared, records));
        }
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
        match findings.pop() {
            Some(finding) => Err(ExerciseError::setup(finding)),
            None => Ok(buffers),
        }
    }
}
