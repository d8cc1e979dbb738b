//! Compiles an answer, and runs it on one input.

use analysis::{Finding, Source};
use coursework::exercise::{Case, Exercise};
use interpreter::{Event, Options, Program, Run, Schedule, Watch};
use wgsl::listing::Listing;

use crate::buffer::{self, Buffer};
use crate::usage::Usage;

/// No exercise needs a hundredth of these instructions from one wave.
const BUDGET: u64 = 2_000_000;

pub struct Kernels {
    pub source: Source,
    /// Its entry points, in the order that a case dispatches them.
    pub programs: Vec<Program>,
}

/// What running them left behind.
pub struct Attempt {
    pub buffers: Vec<Buffer>,
    pub findings: Vec<Finding>,
    pub usage: Usage,
    pub events: Vec<Event>,
}

impl Kernels {
    pub fn compile(listing: &Listing, exercise: &Exercise) -> Result<Self, Finding> {
        let source = Source::parse(&listing.source())?;
        let mut programs = Vec::new();
        for (entry_point, _) in &exercise.cases[0].dispatches {
            let options = Options {
                entry_point: entry_point.clone(),
                ..Options::default()
            };
            programs.push(Program::compile(&source, &options)?);
        }
        Ok(Self { source, programs })
    }

    /// Why these cannot run in the model answer's place.
    pub fn objections(&self, model: &Self, case: &Case) -> Vec<Finding> {
        let mut findings = self.source.divergent_barriers();
        findings.extend(self.source.unsupplied_binding(&model.source));
        findings.extend(self.resized(model, case));
        findings
    }

    /// The cases count their workgroups for the model answer's size.
    fn resized(&self, model: &Self, case: &Case) -> Option<Finding> {
        let mut pairs = self.programs.iter().zip(&model.programs);
        let changed = pairs.position(|(own, model)| own.workgroup_size != model.workgroup_size)?;
        let [x, y, z] = model.programs[changed].workgroup_size;
        let size = format!("{x}, {y}, {z}");
        let message = format!(
            "this exercise dispatches for `@workgroup_size({})`",
            size.trim_end_matches(", 1")
        );
        let (entry, _) = case.dispatches.get(changed)?;
        Some(Finding::compile(self.source.entry_line(entry), message))
    }

    pub fn run(&self, case: &Case, input: &[Buffer], schedule: Schedule, watch: Watch) -> Attempt {
        let mut attempt = Attempt {
            buffers: input.to_vec(),
            findings: Vec::new(),
            usage: Usage::default(),
            events: Vec::new(),
        };
        for (program, (_, groups)) in self.programs.iter().zip(&case.dispatches) {
            buffer::lend(&mut attempt.buffers, program, |words| {
                let mut run = Run::new(program, words, *groups, schedule, watch)
                    .with_budget(BUDGET)
                    .counting();
                while run.step() {}
                attempt.usage.add(program, &run.take_traffic());
                attempt.events.extend(run.take_events());
                attempt.findings.extend(run.finish());
            });
        }
        attempt
    }
}
