//! Counts the words that an answer reads and writes, and holds it to a budget.

use std::collections::BTreeMap;

use coursework::exercise::{Case, WORKGROUP_MEMORY};
use interpreter::{Invocation, Program, Traffic};
use text::number::grouped;

#[derive(Default)]
pub struct Spending {
    /// By variable, then by invocation.
    words: BTreeMap<String, BTreeMap<Invocation, u64>>,
}

impl Spending {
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
            *self
                .words
                .entry(name.to_owned())
                .or_default()
                .entry(by)
                .or_default() += words;
        }
    }

    /// The busiest invocation, and its words, in the variables that count.
    fn busiest(&self, counts: impl Fn(&str) -> bool) -> Option<(Invocation, u64)> {
        let mut totals = BTreeMap::<Invocation, u64>::new();
        for (&by, words) in self
            .words
            .iter()
            .filter(|(name, _)| counts(name))
            .flat_map(|(_, each)| each)
        {
            *totals.entry(by).or_default() += words;
        }
        totals.into_iter().max_by_key(|&(_, words)| words)
    }

    /// Says which budget is broken, if any is.
    pub fn excess(&self, case: &Case, model: &Self) -> Option<String> {
        let called = |name: &str| {
            if name == WORKGROUP_MEMORY {
                "workgroup memory".to_owned()
            } else {
                format!("`{name}`")
            }
        };
        let who = |by: Invocation| format!("lane {} of workgroup {}", by.local, by.group);
        let over = |who: String, words: u64, of: String, allowed: u64| {
            (words > allowed).then(|| {
                let [words, allowed] = [words, allowed].map(grouped);
                format!("The output is right, but {who} reads or writes {words} words of {of}. The budget is {allowed}.")
            })
        };
        let together = case.budget.iter().find_map(|(name, &allowed)| {
            over(
                "the whole run".to_owned(),
                self.words.get(name)?.values().sum(),
                called(name),
                allowed.into(),
            )
        });
        let each = || {
            case.budget_each.iter().find_map(|(name, &allowed)| {
                let (by, words) = self.busiest(|own| own == name)?;
                over(who(by), words, called(name), allowed.into())
            })
        };
        // Any exercise could be passed by letting one invocation do everything, which teaches nothing.
        let serial = || {
            let (by, words) = self.busiest(|_| true)?;
            let allowed = 4 * model.busiest(|_| true)?.1 + 160;
            Some(
                over(who(by), words, "memory".to_owned(), allowed)?
                    + " Share the work out among the invocations.",
            )
        };
        together.or_else(each).or_else(serial)
    }
}
