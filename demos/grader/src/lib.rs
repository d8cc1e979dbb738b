//! Grades an answer to an exercise. The right output is not enough: it must also be sound, and
//! within budget.

mod buffer;
mod compare;
mod inputs;
mod kernels;
mod trial;
mod usage;

use analysis::Finding;
use coursework::exercise::{Exercise, Verdict};
use interpreter::{Schedule, Watch};

pub use buffer::Buffer;
pub use compare::{Difference, first_difference};
pub use inputs::Inputs;
use kernels::Kernels;
use trial::Trial;

/// Each size is tried with this many sets of random input, and each of those under a few schedules.
pub const INPUTS_A_SIZE: u32 = 3;
const SCHEDULES_AN_INPUT: u32 = 2;

/// A mistake in the exercise itself.
#[derive(Debug, thiserror::Error)]
#[error("the exercise's {part} is faulty: {finding}")]
pub struct ExerciseError {
    part: &'static str,
    finding: Finding,
}

impl ExerciseError {
    fn answer(finding: Finding) -> Self {
        Self {
            part: "answer",
            finding,
        }
    }

    fn setup(finding: Finding) -> Self {
        Self {
            part: "setup",
            finding,
        }
    }
}

pub fn grade(exercise: &Exercise, text: &str) -> Result<Verdict, ExerciseError> {
    let model = Kernels::compile(&exercise.listing(&exercise.answer), exercise)
        .map_err(ExerciseError::answer)?;
    let inputs = Inputs::new(exercise)?;

    let listing = exercise.listing(text);
    let refused = |findings: &[Finding]| Ok(Verdict::Refused(Finding::remarks(findings, &listing)));
    let theirs = match Kernels::compile(&listing, exercise) {
        Ok(compiled) => compiled,
        Err(finding) => return refused(&[finding]),
    };
    let findings = theirs.objections(&model, &exercise.cases[0]);
    if !findings.is_empty() {
        return refused(&findings);
    }

    let mut runs = 0;
    for case in &exercise.cases {
        for seed in 0..INPUTS_A_SIZE {
            let input = inputs.make(case, seed)?;
            let mut expected = model.run(case, &input, Schedule::from_seed(0), Watch::Faults);
            if let Some(finding) = expected.findings.pop() {
                return Err(ExerciseError::answer(finding));
            }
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
