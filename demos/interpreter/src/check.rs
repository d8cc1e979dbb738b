//! Checks one kernel from start to finish, as `particle-lab check` does.

use std::collections::BTreeMap;

use scenes::number::grouped;
use scenes::suggest::{self, Unknown};

use crate::finding::Finding;
use crate::lower::Options;
use crate::program::Program;
use crate::run::{DEFAULT_BUDGET, MOST_GROUPS, Run, Schedule, Watch};
use crate::source::Source;

/// In all buffers together. Finding races takes some 70 bytes for each.
const MOST_WORDS: u64 = 1 << 22;
const MOST_INVOCATIONS: u64 = 1 << 24;

/// What a buffer starts with.
#[derive(Clone, Debug, PartialEq)]
pub enum Contents {
    /// Word `i` is the integer `i`.
    Counting,
    /// Word `i` is the float `i`.
    CountingFloats,
    Zeros,
    /// Exactly these, whatever size the other buffers have.
    Words(Vec<u32>),
}

#[derive(Clone, Debug)]
pub struct Request {
    pub workgroups: [u32; 3],
    /// A buffer whose first three words give the workgroups instead.
    pub indirect: Option<String>,
    /// The size of each storage buffer.
    pub words: u32,
    /// For storage buffers, which otherwise count, and uniforms, which otherwise hold zeros.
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
            words,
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
    /// Each storage buffer after the run.
    pub buffers: BTreeMap<String, Vec<u32>>,
}

/// A mistake in the request, rather than in the kernel.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum UsageError {
    #[error(transparent)]
    Unknown(#[from] Unknown),
    #[error("there are several entry points, so choose one of: {0}")]
    WhichEntryPoint(String),
    #[error("{} {what} is over the limit of {}", grouped(*.asked), grouped(*.limit))]
    TooMany { what: &'static str, asked: u64, limit: u64 },
    #[error("the buffer `{name}` needs at least {needed} words, and has {given}")]
    TooSmall { name: String, needed: u32, given: usize },
}

fn at_most(what: &'static str, asked: u64, limit: u64) -> Result<(), UsageError> {
    if asked <= limit { Ok(()) } else { Err(UsageError::TooMany { what, asked, limit }) }
}

pub fn check(text: &str, request: &Request) -> Result<Report, UsageError> {
    at_most("words", request.words.into(), MOST_WORDS)?;
    request
        .workgroups
        .iter()
        .try_for_each(|&count| at_most("workgroups in one dimension", count.into(), MOST_GROUPS.into()))?;
    let failed = |findings| Ok(Report { findings, ..Report::default() });
    let source = match Source::parse(text) {
        Ok(source) => source,
        Err(finding) => return failed(vec![finding]),
    };
    let mut findings = source.divergent_barriers();
    let program = match source.compile(&options(&source, request)?) {
        Ok(program) => program,
        Err(finding) => return failed([vec![finding], findings].concat()),
    };

    let mut buffers = buffers(&program, request)?;
    let mut workgroups = request.workgroups;
    if let Some(name) = &request.indirect {
        let words = &buffers[suggest::position("buffer", name, names(&program).into_iter())?];
        workgroups = *words.first_chunk().ok_or(UsageError::TooSmall {
            name: name.clone(),
            needed: 3,
            given: words.len(),
        })?;
    }
    if workgroups.iter().all(|&count| count <= MOST_GROUPS) {
        at_most(
            "invocations",
            workgroups.iter().fold(program.lanes().into(), |total, &count| total * u64::from(count)),
            MOST_INVOCATIONS,
        )?;
    }
    findings.extend(
        Run::new(&program, &mut buffers, workgroups, request.schedule, Watch::Faults)
            .with_budget(request.budget)
            .finish(),
    );

    let storage = program.buffers().zip(buffers).filter(|(variable, _)| !variable.is_uniform());
    Ok(Report {
        findings,
        buffers: storage.map(|(variable, words)| (variable.name.clone(), words)).collect(),
    })
}

fn names(program: &Program) -> Vec<&str> {
    program.buffers().map(|variable| variable.name.as_str()).collect()
}

fn options(source: &Source, request: &Request) -> Result<Options, UsageError> {
    let entries = source.entry_points();
    let entry_point = match (&request.entry_point, &entries[..]) {
        (Some(name), _) => entries[suggest::position("entry point", name, entries.iter().copied())?],
        (None, [only]) => only,
        (None, [_, ..]) if !entries.contains(&"main") => {
            return Err(UsageError::WhichEntryPoint(entries.join(", ")));
        }
        _ => "main",
    };
    for (name, _) in &request.overrides {
        suggest::position("override", name, source.overrides().into_iter())?;
    }
    Ok(Options { entry_point: entry_point.to_owned(), overrides: request.overrides.clone() })
}

fn buffers(program: &Program, request: &Request) -> Result<Vec<Vec<u32>>, UsageError> {
    for (name, _) in &request.contents {
        suggest::position("buffer", name, names(program).into_iter())?;
    }
    let (mut buffers, mut total) = (Vec::new(), 0);
    for variable in program.buffers() {
        let (size, default) = if variable.is_uniform() {
            (variable.least_words(), &Contents::Zeros)
        } else {
            (request.words, &Contents::Counting)
        };
        let contents = request
            .contents
            .iter()
            .rfind(|(name, _)| *name == variable.name)
            .map_or(default, |(_, contents)| contents);
        total += if let Contents::Words(words) = contents { words.len() as u64 } else { size.into() };
        at_most("words in all buffers", total.max(size.into()), MOST_WORDS)?;
        let mut words = match contents {
            Contents::Counting => (0..size).collect(),
            Contents::CountingFloats => (0..size).map(|index| (index as f32).to_bits()).collect(),
            Contents::Zeros => vec![0; size as usize],
            Contents::Words(words) => words.clone(),
        };
        // Nobody should have to type a uniform's trailing padding.
        if variable.is_uniform() && words.len() < size as usize {
            words.resize(size as usize, 0);
        }
        buffers.push(words);
    }
    Ok(buffers)
}
