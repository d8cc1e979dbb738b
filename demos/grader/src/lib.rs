//! Grades an answer to an exercise. The right output is not enough: it must also be sound, and within budget.

mod budget;
mod compare;
mod inputs;

use analysis::{Finding, Kind, Source};
use coursework::exercise::{Case, Counterexample, Exercise, Verdict};
use interpreter::{Access, Event, Options, Program, Run, Schedule, Watch};
use wgsl::listing::Listing;

use budget::Spending;
pub use compare::{Difference, first_difference};
pub use inputs::{Buffer, Inputs};

/// Each size is tried with this many sets of random input, and each of those under a few schedules.
pub const INPUTS_A_SIZE: u32 = 3;
const SCHEDULES_AN_INPUT: u32 = 2;
/// No exercise needs a hundredth of these instructions from one wave.
const PATIENCE: u64 = 2_000_000;

/// A mistake in the exercise itself.
#[derive(Debug, thiserror::Error)]
#[error("the exercise's {part} is faulty: {finding}")]
pub struct Broken {
    part: &'static str,
    finding: Finding,
}

/// An answer's entry points, in the order that a case dispatches them.
struct Kernels(Vec<Program>);

/// What running them left behind.
struct Attempt {
    buffers: Vec<Buffer>,
    findings: Vec<Finding>,
    spending: Spending,
    events: Vec<Event>,
}

impl Kernels {
    fn compile(listing: &Listing, exercise: &Exercise) -> Result<(Source, Self), Finding> {
        let source = Source::parse(&listing.source())?;
        let compile = |(entry_point, _): &(String, _)| {
            Program::compile(
                &source,
                &Options {
                    entry_point: entry_point.clone(),
                    ..Options::default()
                },
            )
        };
        let programs = exercise.cases[0]
            .dispatches
            .iter()
            .map(compile)
            .collect::<Result<_, _>>()?;
        Ok((source, Self(programs)))
    }

    fn run(&self, case: &Case, input: &[Buffer], schedule: Schedule, watch: Watch) -> Attempt {
        let mut attempt = Attempt {
            buffers: input.to_vec(),
            findings: Vec::new(),
            spending: Spending::default(),
            events: Vec::new(),
        };
        for (program, (_, groups)) in self.0.iter().zip(&case.dispatches) {
            inputs::lend(&mut attempt.buffers, program, |words| {
                let mut run = Run::new(program, words, *groups, schedule, watch)
                    .with_budget(PATIENCE)
                    .counting();
                while run.step() {}
                attempt.spending.add(program, &run.take_traffic());
                attempt.events.extend(run.take_events());
                attempt.findings.extend(run.finish());
            });
        }
        attempt
    }
}

pub fn grade(exercise: &Exercise, text: &str) -> Result<Verdict, Broken> {
    let faulty_answer = |finding| Broken {
        part: "answer",
        finding,
    };
    let (model_source, model) =
        Kernels::compile(&exercise.listing(&exercise.answer), exercise).map_err(faulty_answer)?;
    let inputs = Inputs::new(exercise)?;

    let listing = exercise.listing(text);
    let refused = |findings: &[Finding]| Ok(Verdict::Refused(Finding::remarks(findings, &listing)));
    let (source, theirs) = match Kernels::compile(&listing, exercise) {
        Ok(compiled) => compiled,
        Err(finding) => return refused(&[finding]),
    };
    let mut findings = source.divergent_barriers();
    findings.extend(source.unsupplied_binding(&model_source));
    findings.extend(resized(&source, &theirs, &model, &exercise.cases[0]));
    if !findings.is_empty() {
        return refused(&findings);
    }

    let mut runs = 0;
    for case in &exercise.cases {
        for seed in 0..INPUTS_A_SIZE {
            let input = inputs.make(case, seed)?;
            let mut expected = model.run(case, &input, Schedule::from_seed(0), Watch::Faults);
            expected
                .findings
                .pop()
                .map_or(Ok(()), |finding| Err(faulty_answer(finding)))?;
            for _ in 0..SCHEDULES_AN_INPUT {
                runs += 1;
                let trial = Trial {
                    exercise,
                    case,
                    listing: &listing,
                    theirs: &theirs,
                    input: &input,
                };
                if let Some(counterexample) =
                    trial.judge(&expected, Schedule::from_seed(runs.into()))
                {
                    return Ok(Verdict::Failed(Box::new(counterexample)));
                }
            }
        }
    }
    Ok(Verdict::Passed {
        sizes: exercise.cases.iter().map(|case| case.n).collect(),
        runs,
    })
}

/// The cases count their workgroups for the answer's size.
fn resized(source: &Source, theirs: &Kernels, model: &Kernels, case: &Case) -> Option<Finding> {
    let sizes = theirs
        .0
        .iter()
        .zip(&model.0)
        .map(|(own, model)| (own.workgroup_size, model.workgroup_size));
    let ((_, [x, y, z]), (entry, _)) = sizes
        .zip(&case.dispatches)
        .find(|((own, model), _)| own != model)?;
    let size = format!("{x}, {y}, {z}");
    let message = format!(
        "this exercise dispatches for `@workgroup_size({})`",
        size.trim_end_matches(", 1")
    );
    Some(Finding::compile(source.entry_line(entry), message))
}

/// The reader's kernels, and one input for them.
struct Trial<'a> {
    exercise: &'a Exercise,
    case: &'a Case,
    listing: &'a Listing,
    theirs: &'a Kernels,
    input: &'a [Buffer],
}

impl Trial<'_> {
    fn judge(&self, expected: &Attempt, schedule: Schedule) -> Option<Counterexample> {
        let got = self
            .theirs
            .run(self.case, self.input, schedule, Watch::Faults);
        let difference = first_difference(self.exercise, &expected.buffers, &got.buffers);
        let mut remarks =
            Finding::remarks(&got.findings[..got.findings.len().min(2)], self.listing);
        let endless = got
            .findings
            .iter()
            .find(|finding| finding.kind == Kind::Budget);
        let headline = match (endless.or(got.findings.first()), &difference) {
            (Some(finding), _) => {
                let fault = match finding.kind {
                    Kind::Race => "two invocations race",
                    Kind::Order => "it depends on the order in which invocations run",
                    Kind::OutOfBounds => "an invocation goes out of bounds",
                    Kind::Budget => "a loop does not end",
                    Kind::DivergentBarrier | Kind::Compile | Kind::Untested => {
                        unreachable!("a run finds none of these")
                    }
                };
                let output = if difference.is_some() {
                    "wrong, and"
                } else {
                    "right this time, but"
                };
                format!("The output is {output} {fault}.")
            }
            (None, Some(difference)) => {
                let writer = self.last_writer(difference, schedule);
                let unwritten = if writer.is_none() && !difference.sorted {
                    " No invocation wrote it."
                } else {
                    ""
                };
                remarks.extend(Finding::remarks(writer.as_slice(), self.listing));
                remarks
                    .iter_mut()
                    .for_each(|remark| remark.kind = "wrong value".to_owned());
                format!("{}{unwritten}", difference.sentence)
            }
            (None, None) => got.spending.excess(self.case, &expected.spending)?,
        };
        let focus = difference
            .as_ref()
            .map_or(0, |difference| difference.record);
        Some(Counterexample {
            headline,
            circumstances: self.circumstances(schedule),
            remarks,
            input: self
                .input
                .iter()
                .filter(|buffer| buffer.is_input())
                .map(|buffer| buffer.excerpt(focus))
                .collect(),
            output: difference.map(|difference| difference.outcome).or_else(|| {
                compare::agreement(self.exercise, self.input, &expected.buffers, &got.buffers)
            }),
        })
    }

    /// Runs the same schedule again, this time keeping every event.
    fn last_writer(&self, difference: &Difference, schedule: Schedule) -> Option<Finding> {
        let events = self
            .theirs
            .run(self.case, self.input, schedule, Watch::Everything)
            .events;
        events
            .iter()
            .rev()
            .filter(|_| !difference.sorted)
            .find_map(|event| match event {
                Event::Access {
                    by,
                    access,
                    variable,
                    word,
                    line,
                    ..
                } if *access != Access::Read
                    && *variable == difference.buffer
                    && *word == difference.word =>
                {
                    let message = format!(
                        "lane {} of workgroup {} was the last to write it.",
                        by.local, by.group
                    );
                    Some(Finding::compile(*line, message))
                }
                _ => None,
            })
    }

    fn circumstances(&self, schedule: Schedule) -> String {
        let layout = |counts: [u32; 3]| {
            format!("{} × {} × {}", counts[0], counts[1], counts[2])
                .trim_end_matches(" × 1")
                .to_owned()
        };
        let dispatches =
            self.theirs
                .0
                .iter()
                .zip(&self.case.dispatches)
                .map(|(program, (entry, groups))| {
                    let plural = if *groups == [1; 3] { "" } else { "s" };
                    format!(
                        "`{entry}` ran as {} workgroup{plural} of {}",
                        layout(*groups),
                        layout(program.workgroup_size)
                    )
                });
        let Schedule::Seeded { seed, .. } = schedule else {
            unreachable!("grading shuffles every run")
        };
        format!(
            "With n = {}, {}, under schedule {seed}.",
            self.case.n,
            dispatches.collect::<Vec<_>>().join(", then ")
        )
    }
}
