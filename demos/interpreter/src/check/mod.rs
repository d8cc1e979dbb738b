//! Checks one kernel from start to finish, as `particle-lab check` does.

mod caveats;
mod contents;
mod input;

use std::collections::BTreeMap;

use analysis::{Finding, Source};
use text::number::grouped;
use text::suggest::{self, Unknown};

use crate::lower::Options;
use crate::program::{Program, Variable};
use crate::run::{Coverage, DEFAULT_BUDGET, MOST_GROUPS, Run, Schedule, Watch};
pub use contents::{Contents, Number, Pattern};
use input::Input;

/// In all buffers together. Finding races takes some 70 bytes for each.
const MOST_WORDS: u64 = 1 << 22;
const MOST_INVOCATIONS: u64 = 1 << 24;
/// Each is tried in the buffers that nobody filled, if their contents can hide a fault.
const PATTERNS: [Pattern; 4] = [
    Pattern::Counting,
    Pattern::Small,
    Pattern::Random,
    Pattern::Zeros,
];
const WORDS_PRINTED: usize = 16;

#[derive(Clone, Debug)]
pub struct Request {
    pub workgroups: [u32; 3],
    /// A buffer whose first three words give the workgroups instead.
    pub indirect: Option<String>,
    /// The size of each storage buffer that is given no list. One whose type has a size can do without.
    pub words: Option<u32>,
    /// For storage buffers, whose contents are otherwise invented, and uniforms, which otherwise hold zeros.
    pub contents: Vec<(String, Contents)>,
    /// Needed only if there are several, and none is `main`.
    pub entry_point: Option<String>,
    pub overrides: Vec<(String, f64)>,
    pub schedule: Schedule,
    /// The instructions that a wave may run.
    pub budget: u64,
}

impl Request {
    pub fn new(workgroups: [u32; 3], words: u32) -> Self {
        let (contents, overrides) = Default::default();
        Self {
            workgroups,
            indirect: None,
            words: Some(words),
            contents,
            entry_point: None,
            overrides,
            schedule: Schedule::from_seed(0),
            budget: DEFAULT_BUDGET,
        }
    }
}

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

/// A mistake in the request, rather than in the kernel.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum UsageError {
    #[error(transparent)]
    Unknown(#[from] Unknown),
    #[error("there are several entry points, so choose one of: {0}")]
    WhichEntryPoint(String),
    #[error("{} {what} is over the limit of {}", grouped(*.asked), grouped(*.limit))]
    TooMany {
        what: &'static str,
        asked: u64,
        limit: u64,
    },
    #[error("the buffer `{name}` needs at least {needed} words, and has {given}")]
    TooSmall {
        name: String,
        needed: u32,
        given: usize,
    },
    #[error("{given} values are too many for the uniform `{name}`, which holds {words}")]
    TooLong {
        name: String,
        words: u32,
        given: usize,
    },
    #[error("`{0}` has no length of its own, so give `--words N`, or list its contents")]
    NoSize(String),
    #[error(
        "`{element}` has type {scalar}, which cannot hold {value}. Padding counts in a list, and `0x…` gives bits"
    )]
    WrongType {
        value: String,
        element: String,
        scalar: &'static str,
    },
}

fn at_most(what: &'static str, asked: u64, limit: u64) -> Result<(), UsageError> {
    if asked <= limit {
        Ok(())
    } else {
        Err(UsageError::TooMany { what, asked, limit })
    }
}

pub fn check(text: &str, request: &Request) -> Result<Report, UsageError> {
    at_most("words", request.words.unwrap_or(0).into(), MOST_WORDS)?;
    request.workgroups.iter().try_for_each(|&count| {
        at_most(
            "workgroups in one dimension",
            count.into(),
            MOST_GROUPS.into(),
        )
    })?;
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
    let Trials {
        found,
        coverage,
        first_output,
    } = Trials::run(&program, &input, workgroups, request);
    findings.extend(found);
    let untested = caveats::empty_dispatch(workgroups, request, line)
        .or_else(|| caveats::untested(&program, &input, &coverage, &findings, line));
    findings.extend(untested);

    let mut report = Report {
        findings,
        unreached: coverage.unreached(&program),
        ..Report::default()
    };
    for (variable, words) in program
        .buffers()
        .zip(first_output)
        .filter(|(variable, _)| !variable.is_uniform())
    {
        report
            .printed
            .insert(variable.name.clone(), print(variable, &words));
        report.buffers.insert(variable.name.clone(), words);
    }
    Ok(report)
}

/// The runs of one dispatch, on each pattern that could matter.
struct Trials {
    found: Vec<Finding>,
    coverage: Coverage,
    first_output: Vec<Vec<u32>>,
}

impl Trials {
    fn run(program: &Program, input: &Input, workgroups: [u32; 3], request: &Request) -> Self {
        let patterns = if input.varied().is_empty() {
            &PATTERNS[..1]
        } else {
            &PATTERNS
        };
        let (mut coverage, mut first_output) = (Coverage::new(program), None);
        let mut runs: Vec<Vec<Finding>> = Vec::new();
        for &pattern in patterns {
            let mut buffers = input.words(pattern);
            let mut run = Run::new(
                program,
                &mut buffers,
                workgroups,
                request.schedule,
                Watch::Faults,
            )
            .with_budget(request.budget);
            while run.step() {}
            coverage.merge(&run.coverage());
            runs.push(run.finish());
            first_output.get_or_insert(buffers);
        }

        let has = |run: &[Finding], finding: &Finding| {
            run.iter()
                .any(|other| (other.kind, other.line) == (finding.kind, finding.line))
        };
        let unset = caveats::unset_uniforms(input, &coverage);
        let mut found = Vec::new();
        for (run, &pattern) in runs.iter().zip(patterns) {
            let earlier = found.len();
            for mut finding in run.iter().cloned() {
                if has(&found[..earlier], &finding) {
                    continue;
                }
                if runs.iter().filter(|run| has(run, &finding)).count() < patterns.len() {
                    finding.message += &caveats::invented_contents(input, pattern);
                } else if patterns.len() > 1 {
                    finding.message += &caveats::invented_throughout(input);
                }
                if let Some(advice) = &unset {
                    finding.message += &format!(" It may rest on an invented uniform. {advice}");
                }
                found.push(finding);
            }
        }
        Self {
            found,
            coverage,
            first_output: first_output.unwrap_or_default(),
        }
    }
}

fn workgroups(program: &Program, input: &Input, request: &Request) -> Result<[u32; 3], UsageError> {
    let mut workgroups = request.workgroups;
    if let Some(name) = &request.indirect {
        let position = suggest::position(
            "buffer",
            name,
            program.buffers().map(|buffer| buffer.name.as_str()),
        )?;
        let words = input.words(Pattern::Counting).swap_remove(position);
        let too_small = UsageError::TooSmall {
            name: name.clone(),
            needed: 3,
            given: words.len(),
        };
        workgroups = *words.first_chunk().ok_or(too_small)?;
    }
    if workgroups.iter().all(|&count| count <= MOST_GROUPS) {
        let invocations = workgroups
            .iter()
            .fold(program.lanes().into(), |total, &count| {
                total * u64::from(count)
            });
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
