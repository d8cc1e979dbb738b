//! Counts the words that an answer reads and writes, and holds it to a budget.

use std::collections::BTreeMap;

use coursework::exercise::{Case, WORKGROUP_MEMORY};
use interpreter::{Invocation, Program, Traffic};
use text::number::grouped;

#[derive(Default)]
pub struct Usage {
    /// By variable, then by invocation.
    words: BTreeMap<String, BTreeMap<Invocation, u64>>,
}

impl Usage {
    pub fn add(&mut self, program: &Program, traffic: &Traffic) {
        for (&(variable, by), &words) in traffic {
            let variable = program.variable(variable);
            let name = if variable.is_storage() {
                &variable.name
            } else if variable.is_workgroup() {
                WORKGROUP_MEMORY
            } else {
                continue;
            };
            let by_invocation = self.words.entry(name.to_owned()).or_default();
            *by_invocation.entry(by).or_default() += words;
        }
    }

    /// The busiest invocation, and its words, in the variables that count.
    fn busiest(&self, counts: impl Fn(&str) -> bool) -> Option<(Invocation, u64)> {
        let mut totals = BTreeMap::<Invocation, u64>::new();
        for (_, by_invocation) in self.words.iter().filter(|(name, _)| counts(name)) {
            for (&by, words) in by_invocation {
                *totals.entry(by).or_default() += words;
            }
        }
        totals.into_iter().max_by_key(|&(_, words)| words)
    }

    /// Says which budget is broken, if any is.
    pub fn excess(&self, case: &Case, model: &Self) -> Option<String> {
        for (name, &allowed) in &case.budget {
            let Some(by_invocation) = self.words.get(name) else {
                continue;
            };
            let words = by_invocation.values().sum();
            if words > allowed.into() {
                return Some(over_budget(
                    "the whole run",
                    words,
                    &called(name),
                    allowed.into(),
                ));
            }
        }
        for (name, &allowed) in &case.budget_each {
            if let Some((by, words)) = self.busiest(|own| own == name)
                && words > allowed.into()
            {
                return Some(over_budget(&lane(by), words, &called(name), allowed.into()));
            }
        }
        // Any exercise could be passed by letting one invocation do everything, which teaches
        // nothing.
        let (by, words) = self.busiest(|_| true)?;
        let (_, model_words) = model.busiest(|_| true)?;
        let allowed = 4 * model_words + 160;
        if words <= allowed {
            return None;
        }
        let excess = over_budget(&lane(by), words, "memory", allowed);
        Some(format!(
            "{excess} Share the work out among the invocations."
        ))
    }
}

fn called(variable: &str) -> String {
    if variable == WORKGROUP_MEMORY {
        "workgroup memory".to_owned()
    } else {
        format!("`{variable}`")
    }
}

fn lane(by: Invocation) -> String {
    format!("lane {} of workgroup {}", by.local, by.group)
}

fn over_budget(who: &str, words: u64, of: &str, allowed: u64) -> String {
    format!(
        "The output is right, but {who} reads or writes {} words of {of}. The budget is {}.",
        grouped(words),
        grouped(allowed)
    )
}
