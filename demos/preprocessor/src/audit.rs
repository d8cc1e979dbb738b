//! `scripts/exercises`: grades the files that come with each exercise, to show that the exercise
//! itself is sound.

use std::fs;
use std::path::Path;

use anyhow::{Result, ensure};
use coursework::exercise::Verdict;
use grader::grade;
use text::suggest;
use wgsl::listing::Remark;

use crate::book::blocks_in;
use crate::exercise_block::ExerciseBlock;

/// The start of a file's name, and whether such a file should pass. Every exercise needs one of
/// each.
const ROLES: [(&str, bool); 4] = [
    ("answer", true),
    ("also", true),
    ("starter", false),
    ("wrong", false),
];

pub fn exercises(root: &Path) -> Result<Vec<ExerciseBlock>> {
    let library = crate::shaders::read(root)?;
    blocks_in(&root.join("book"), "exercise", &|text| {
        ExerciseBlock::parse(text, root, &library)
    })
}

/// Each file's name and text, and whether it should pass.
pub fn answers(block: &ExerciseBlock) -> Result<Vec<(String, String, bool)>> {
    let mut answers = Vec::new();
    for (role, passes) in ROLES {
        let before = answers.len();
        for entry in fs::read_dir(&block.folder)? {
            let name = entry?.file_name().to_string_lossy().into_owned();
            if name.starts_with(role) {
                let text = fs::read_to_string(block.folder.join(&name))?;
                answers.push((name, text, passes));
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
        for (name, text, passes) in answers(block)? {
            let file = format!("{}/{name}", block.id);
            let verdict = grade(&block.exercise, &text)
                .map_err(|error| anyhow::anyhow!("{file}: {error}"))?;
            println!("{file}: {}", summary(&verdict));
            // A wrong answer that does not compile would show nothing about the exercise.
            let is_typo =
                matches!(&verdict, Verdict::Refused(remarks) if remarks[0].kind == "compile");
            if matches!(verdict, Verdict::Passed { .. }) != passes
                || (is_typo && name.starts_with("wrong"))
            {
                mistakes.push(format!(
                    "{file} should {}",
                    if passes { "pass" } else { "compile and fail" }
                ));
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
