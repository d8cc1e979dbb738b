//! Reads an `exercise` block and the WGSL files that go with it.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::LazyLock;

use anyhow::{Context, Result};
use coursework::exercise::{Case, Comparison, Exercise, WORKGROUP_MEMORY};
use lab::formula::Formula;
use maud::Markup;
use regex::Regex;
use serde::Deserialize;
use text::{Name, normalised, suggest};
use wgsl::declaration::declarations;
use wgsl::{File, Library, Shader};

use crate::block::{self, Text, at};
use crate::{Problem, prose};

const KEYS: &[&str] = &[
    "id",
    "title",
    "find-the-bug",
    "task",
    "hints",
    "explanation",
    "sizes",
    "workgroups",
    "dispatches",
    "lengths",
    "budget",
    "budget-each",
    "compare",
    "tolerance",
];
/// Either side of one and of several workgroups of 64.
const AWKWARD_SIZES: [u32; 9] = [1, 2, 3, 7, 63, 64, 65, 130, 257];

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
struct Written {
    id: Text,
    title: String,
    #[serde(default)]
    find_the_bug: bool,
    task: Text,
    hints: Vec<Text>,
    explanation: Text,
    sizes: Option<Vec<u32>>,
    workgroups: Option<Text>,
    #[serde(default)]
    dispatches: Vec<(String, Text)>,
    #[serde(default)]
    lengths: BTreeMap<Text, Text>,
    #[serde(default)]
    budget: BTreeMap<Text, Text>,
    #[serde(default)]
    budget_each: BTreeMap<Text, Text>,
    #[serde(default)]
    compare: BTreeMap<Text, Comparison>,
    tolerance: Option<f32>,
}

pub struct ExerciseBlock {
    pub id: String,
    pub title: String,
    pub find_the_bug: bool,
    pub task: Markup,
    pub hints: Vec<Markup>,
    pub explanation: Markup,
    pub folder: PathBuf,
    /// Without the files that it uses.
    pub given: String,
    pub starter: String,
    pub exercise: Exercise,
}

impl ExerciseBlock {
    pub fn parse(text: &str, root: &Path, library: &Arc<Library>) -> Result<Self, Problem> {
        let written: Written = block::read(text, "exercise key", KEYS)?;
        let id = block::id(&written.id)?;
        let folder = root.join("shaders/exercises").join(&id);
        let file = |name: &str| {
            let text = fs::read_to_string(folder.join(name)).map(|text| normalised(&text));
            at(
                &written.id,
                text.map_err(|error| format!("cannot read shaders/exercises/{id}/{name}: {error}")),
            )
        };
        let given = file("given.wgsl")?;
        let answer = file("answer.wgsl")?;
        at(&written.id, written.check_shape())?;
        written.check_names(&given)?;

        let mut sizes = written.sizes.clone().unwrap_or(AWKWARD_SIZES.to_vec());
        sizes.sort_unstable();
        let exercise = Exercise {
            given: at(&written.id, with_used_files(&given, &answer, library))?,
            setup: file("setup.wgsl")?,
            answer,
            cases: sizes
                .into_iter()
                .map(|n| written.case(n))
                .collect::<Result<_, _>>()?,
            compare: written
                .compare
                .iter()
                .map(|(name, &how)| (name.get_ref().clone(), how))
                .collect(),
            tolerance: written.tolerance.unwrap_or(1e-4),
        };
        Ok(Self {
            starter: file("starter.wgsl")?,
            task: prose::render(&written.task, library)?,
            hints: written
                .hints
                .iter()
                .map(|hint| prose::render(hint, library))
                .collect::<Result<_, _>>()?,
            explanation: prose::render(&written.explanation, library)?,
            title: written.title,
            find_the_bug: written.find_the_bug,
            id,
            folder,
            given,
            exercise,
        })
    }
}

impl Written {
    fn check_shape(&self) -> Result<(), &'static str> {
        if self.hints.len() < 2 {
            Err("an exercise needs at least two hints")
        } else if self
            .sizes
            .as_ref()
            .is_some_and(|sizes| sizes.is_empty() || sizes.contains(&0))
        {
            Err("`sizes` needs at least one size, and none may be 0")
        } else if self.workgroups.is_some() && !self.dispatches.is_empty() {
            Err("give `workgroups` or `dispatches`, not both")
        } else {
            Ok(())
        }
    }

    /// A misspelt name would quietly switch a budget off.
    fn check_names(&self, given: &str) -> Result<(), Problem> {
        static DECLARATION: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r"var<storage[^>]*>\s*(\w+)").expect("valid"));
        let buffers: Vec<&str> = DECLARATION
            .captures_iter(given)
            .map(|found| found.extract::<1>().1[0])
            .collect();
        let budgeted = self.budget.keys().chain(self.budget_each.keys());
        let named = budgeted.filter(|name| name.get_ref() != WORKGROUP_MEMORY);
        for name in named.chain(self.lengths.keys()).chain(self.compare.keys()) {
            at(
                name,
                suggest::position("storage buffer", name.get_ref(), buffers.iter().copied()),
            )?;
        }
        Ok(())
    }

    fn case(&self, n: u32) -> Result<Case, Problem> {
        let each = |formulas: &BTreeMap<Text, Text>| -> Result<_, Problem> {
            let mut values = BTreeMap::new();
            for (name, formula) in formulas {
                let value = at(formula, evaluate(formula.get_ref(), n))?;
                values.insert(name.get_ref().clone(), value);
            }
            Ok(values)
        };
        let groups = |formulas: &Text| {
            let mut counts = [1; 3];
            if formulas.get_ref().split(',').count() > counts.len() {
                return at(formulas, Err("give one to three formulas"));
            }
            for (count, formula) in counts.iter_mut().zip(formulas.get_ref().split(',')) {
                *count = at(formulas, evaluate(formula, n))?;
            }
            Ok(counts)
        };
        let dispatches = match (&self.workgroups, &self.dispatches[..]) {
            (None, []) => vec![("main".to_owned(), [n.div_ceil(64), 1, 1])],
            (Some(formulas), _) => vec![("main".to_owned(), groups(formulas)?)],
            (None, listed) => listed
                .iter()
                .map(|(entry, formulas)| Ok((entry.clone(), groups(formulas)?)))
                .collect::<Result<_, Problem>>()?,
        };

        Ok(Case {
            n,
            dispatches,
            lengths: each(&self.lengths)?,
            budget: each(&self.budget)?,
            budget_each: each(&self.budget_each)?,
        })
    }
}

fn evaluate(formula: &str, n: u32) -> Result<u32> {
    let parsed = Formula::parse(formula, &[Name::new("n")])
        .with_context(|| format!("cannot calculate `{formula}`"))?;
    let value = parsed.evaluate(&|_| n.into());
    anyhow::ensure!(
        value >= 0.0 && value.fract() == 0.0,
        "`{formula}` gives {value} when n is {n}"
    );
    Ok(value as u32)
}

/// Appends what the given code and the answer need from the book's files on a `// uses:` line.
/// The rest is left out, so that it takes up no room and none of the reader's names.
fn with_used_files(given: &str, answer: &str, library: &Library) -> Result<String> {
    let file = File::new(Name::new("given.wgsl"), &format!("{}\n", given.trim_end()));
    if file.uses.is_empty() {
        return Ok(library.link_whole(&file).source);
    }
    for path in &file.uses {
        library.named(path)?;
    }
    let mut roots: Vec<&str> = declarations(given)
        .iter()
        .filter_map(|own| own.name)
        .collect();
    for declaration in declarations(answer) {
        roots.extend(declaration.references().iter().map(|word| word.text));
    }
    let shader = Shader {
        file: file.path,
        entries: roots.into_iter().map(Name::new).collect(),
        parts: Vec::new(),
    };
    Ok(library.with([file]).module(&shader).to_text())
}
