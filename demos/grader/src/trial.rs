//! Judges one run of the reader's answer, and words what is wrong with it.

use analysis::{Finding, Kind};
use coursework::exercise::{Case, Counterexample, Exercise};
use interpreter::{Access, Event, Schedule, Watch};
use wgsl::listing::{Listing, RemarkKind};

use crate::buffer::Buffer;
use crate::compare::{self, Difference, first_difference};
use crate::kernels::{Attempt, Kernels};

/// The reader's kernels, and one input for them.
pub struct Trial<'a> {
    pub exercise: &'a Exercise,
    pub case: &'a Case,
    pub listing: &'a Listing,
    pub theirs: &'a Kernels,
    pub input: &'a [Buffer],
}

impl Trial<'_> {
    pub fn judge(&self, expected: &Attempt, schedule: Schedule) -> Option<Counterexample> {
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
                for remark in &mut remarks {
                    remark.kind = RemarkKind::labelled("wrong value");
                }
                format!("{}{unwritten}", difference.sentence)
            }
            (None, None) => got.usage.excess(self.case, &expected.usage)?,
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
        if difference.sorted {
            return None;
        }
        let attempt = self
            .theirs
            .run(self.case, self.input, schedule, Watch::Everything);
        for event in attempt.events.into_iter().rev() {
            if let Event::Access {
                by,
                access,
                variable,
                word,
                line,
                ..
            } = event
                && access != Access::Read
                && variable == difference.buffer
                && word == difference.word
            {
                let message = format!(
                    "lane {} of workgroup {} was the last to write it.",
                    by.local, by.group
                );
                return Some(Finding::compile(line, message));
            }
        }
        None
    }

    fn circumstances(&self, schedule: Schedule) -> String {
        let layout = |counts: [u32; 3]| {
            format!("{} × {} × {}", counts[0], counts[1], counts[2])
                .trim_end_matches(" × 1")
                .to_owned()
        };
        let mut dispatches = Vec::new();
        for (program, (entry, groups)) in self.theirs.programs.iter().zip(&self.case.dispatches) {
            let plural = if *groups == [1; 3] { "" } else { "s" };
            dispatches.push(format!(
                "`{entry}` ran as {} workgroup{plural} of {}",
                layout(*groups),
                layout(program.workgroup_size)
            ));
        }
        let Schedule::Seeded { seed, .. } = schedule else {
            unreachable!("grading shuffles every run")
        };
        format!(
            "With n = {}, {}, under schedule {seed}.",
            self.case.n,
            dispatches.join(", then ")
        )
    }
}
