//! Checks one kernel from start to finish, as `particle-lab check` does.

mod caveats;
mod contents;
mod input;
mod request;
mod trials;

use std::collections::BTreeMap;

use analysis::{Finding, Source};

use text::suggest;

use crate::lower::Options;
use crate::program::{Program, Variable};
use crate::run::MOST_GROUPS;
pub use contents::{Contents, Number, Pattern};
use input::Input;
use request::{MOST_INVOCATIONS, MOST_WORDS, at_most};
pub use request::{Request, UsageError};
use trials::Trials;

const WORDS_PRINTED: usize = 16;

#[derive(Clone, Debug, Default, PartialEq, serde::Serialize)]
pub struct Report {
    pub findings: Vec<Finding>,
    /// Each storage buffer after the first run.
    pub buffers: BTreeMap<String, Vec<u32>>,
    /// The lines with an access to memory that no run reached.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub unreached: Vec<u32>,
    /// The start of each of those buffers, in the types that it is declared with.
    #[serde(skip)]
    pub printed: BTreeMap<String, String>,
}

impl Report {
    /// What to say when there are no findings.
    pub fn all_clear(&self) -> String {
        match &self.unreached[..] {
            [] => "no findings".to_owned(),
            lines => format!(
                "no findings, but the {} never ran",
                caveats::accesses_on(lines)
            ),
        }
    }
}

pub fn check(text: &str, request: &Request) -> Result<Report, UsageError> {
    at_most("words", request.words.unwrap_or(0).into(), MOST_WORDS)?;
    for count in request.workgroups {
        at_most(
            "workgroups in one dimension",
            count.into(),
            MOST_GROUPS.into(),
        )?;
    }
    let failed = |findings| {
        Ok(Report {
            findings,
            ..Report::default()
        })
    };
    let source = match Source::parse(text) {
        Ok(source) => source,
        Err(finding) => return failed(vec![finding]),
    };
    let mut findings = source.divergent_barriers();
    let options = options(&source, request)?;
    let program = match Program::compile(&source, &options) {
        Ok(program) => program,
        Err(finding) => return failed([vec![finding], findings].concat()),
    };

    let input = Input::new(&program, request)?;
    let workgroups = workgroups(&program, &input, request)?;
    let line = source.entry_line(&options.entry_point);
    let trials = Trials::run(&program, &input, workgroups, request);
    findings.extend(trials.findings);
    let untested = caveats::empty_dispatch(workgroups, request, line).or_else(|| {
        caveats::untested(
            &program,
            &input,
            &trials.coverage,
            trials.unordered,
            &findings,
            line,
        )
    });
    findings.extend(untested);

    let mut report = Report {
        findings,
        unreached: trials.coverage.unreached(&program),
        ..Report::default()
    };
    for (variable, words) in program.buffers().zip(trials.first_output) {
        if variable.is_uniform() {
            continue;
        }
        report
            .printed
            .insert(variable.name.clone(), print(variable, &words));
        report.buffers.insert(variable.name.clone(), words);
    }
    Ok(report)
}

fn workgroups(program: &Program, input: &Input, request: &Request) -> Result<[u32; 3], UsageError> {
    let mut workgroups = request.workgroups;
    if let Some(name) = &request.indirect {
        let names = program.buffers().map(|buffer| buffer.name.as_str());
        let position = suggest::position("buffer", name, names)?;
        let words = input.buffers[position].contents(Pattern::Counting);
        let too_small = UsageError::TooSmall {
            name: name.clone(),
            needed: 3,
            given: words.len(),
        };
        workgroups = *words.first_chunk().ok_or(too_small)?;
    }
    if workgroups.iter().all(|&count| count <= MOST_GROUPS) {
        let groups: u64 = workgroups.into_iter().map(u64::from).product();
        let invocations = groups * u64::from(program.lanes());
        at_most("invocations", invocations, MOST_INVOCATIONS)?;
    }
    Ok(workgroups)
}

fn print(buffer: &Variable, mut words: &[u32]) -> String {
    // `--words` can make a buffer longer than the variable in it.
    if !buffer.layout.fills_buffer() {
        words = &words[..words.len().min(buffer.least_words() as usize)];
    }
    let values: Vec<String> = (0..)
        .zip(words)
        .take(WORDS_PRINTED)
        .map(|(at, &word)| buffer.print(at, word))
        .collect();
    let more = match words.len() - values.len() {
        0 => String::new(),
        more => format!(" and {more} more"),
    };
    format!("[{}]{more}", values.join(", "))
}

fn options(source: &Source, request: &Request) -> Result<Options, UsageError> {
    let entries = source.entry_points();
    let entry_point = match (&request.entry_point, &entries[..]) {
        (Some(name), _) => {
            entries[suggest::position("entry point", name, entries.iter().copied())?]
        }
        (None, [only]) => only,
        (None, [_, ..]) if !entries.contains(&"main") => {
            return Err(UsageError::WhichEntryPoint(entries.join(", ")));
        }
        _ => "main",
    };
    for (name, _) in &request.overrides {
        suggest::position("override", name, source.overrides().into_iter())?;
    }
    Ok(Options {
        entry_point: entry_point.to_owned(),
        overrides: request.overrides.clone(),
        ..Options::default()
    })
}
