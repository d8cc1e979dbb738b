//! `scripts/exercises`: grades the files that come with each exercise, to show that the exercise
//! itself is sound.

use std::fs;
use std::path::Path;

use anyhow::{Result, ensure};
use coursework::exercise::Verdict;
use grader::grade;
use text::suggest;
use wgsl::listing::{Remark, RemarkKind};

use crate::book::blocks_in;
use crate::exercise_block::ExerciseBlock;

/// What the grader should make of a file.
#[derive(Clone, Copy, PartialEq)]
pub enum Expected {
    Pass,
    Fail,
    /// A wrong answer that did not compile would show nothing about the exercise.
    CompileAndFail,
}

/// By the start of a file's name. Every exercise needs one of each.
const ROLES: [(&str, Expected); 4] = [
    ("answer", Expected::Pass),
    ("also", Expected::Pass),
    ("starter", Expected::Fail),
    ("wrong", Expected::CompileAndFail),
];

impl Expected {
    fn is_met_by(self, verdict: &Verdict) -> bool {
        match verdict {
            Verdict::Passed { .. } => self == Self::Pass,
            Verdict::Refused(remarks) if remarks[0].kind == RemarkKind::Compile => {
                self == Self::Fail
            }
            Verdict::Refused(_) | Verdict::Failed(_) => self != Self::Pass,
        }
    }

    fn in_words(self) -> &'static str {
        match self {
            Self::Pass => "pass",
            Self::Fail => "fail",
            Self::CompileAndFail => "compile and fail",
        }
    }
}

pub fn exercises(root: &Path) -> Result<Vec<ExerciseBlock>> {
    let library = crate::shaders::read(root)?;
    blocks_in(&root.join("book"), "exercise", &|text| {
        ExerciseBlock::parse(text, root, &library)
    })
}

/// Each file's name and text, and the verdict that it should get.
pub fn answers(block: &ExerciseBlock) -> Result<Vec<(String, String, Expected)>> {
    let mut answers = Vec::new();
    for (role, expected) in ROLES {
        let before = answers.len();
        for entry in fs::read_dir(&block.folder)? {
            let name = entry?.file_name().to_string_lossy().into_owned();
            if name.starts_with(role) {
                let text = fs::read_to_string(block.folder.join(&name))?;
                answers.push((name, text, expected));
            }
        }
        ensure!(
            answers.len() > before,
            "shaders/exercises/{} needs a file named {role}*.wgsl",
            block.id
        );
    }
    Ok(answers)
}

/// Prints every verdict for these exercises, or for all if none is named.
pub fn run(root: &Path, ids: &[String]) -> Result<()> {
    let blocks = exercises(root)?;
    for id in ids {
        suggest::position("exercise", id, blocks.iter().map(|block| block.id.as_str()))?;
    }
    let mut mistakes = Vec::new();
    for block in blocks
        .iter()
        .filter(|block| ids.is_empty() || ids.contains(&block.id))
    {
        for (name, text, expected) in answers(block)? {
            let file = format!("{}/{name}", block.id);
            let verdict = grade(&block.exercise, &text)
                .map_err(|error| anyhow::anyhow!("{file}: {error}"))?;
            println!("{file}: {}", summary(&verdict));
            if !expected.is_met_by(&verdict) {
                mistakes.push(format!("{file} should {}", expected.in_words()));
            }
        }
    }
    ensure!(mistakes.is_empty(), "{}", mistakes.join("\n"));
    Ok(())
}

fn summary(verdict: &Verdict) -> String {
    let (headline, remarks) = match verdict {
        Verdict::Passed { runs, .. } => return format!("passed {runs} runs"),
        Verdict::Refused(remarks) => ("refused".to_owned(), remarks),
        Verdict::Failed(found) => (
            format!("{} {}", found.headline, found.circumstances),
            &found.remarks,
        ),
    };
    match remarks.first() {
        Some(Remark {
            file,
            line,
            message,
            ..
        }) => format!("{headline}\n    {file}, line {line}: {message}"),
        None => headline,
    }
}
