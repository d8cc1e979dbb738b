//! Reads the steps of the header's `start` and `frame`.

use analysis::Finding;
use lab::program::{Launch, Step, Storage, StorageKind};
use text::Name;

use super::header::Node;
use super::kernels::KernelBuilder;

/// Each kind of step's keys. The first is the one that says which kind it is.
const KINDS: [&[&str]; 4] = [
    &["run", "over", "workgroups", "indirect"],
    &["clear"],
    &["swap"],
    &["repeat", "steps"],
];
/// As written, before any is repeated.
const MOST_STEPS: usize = 256;

pub struct StepReader<'a, 'b> {
    pub variables: &'a [Name],
    pub storage: &'a [Storage],
    pub kernels: &'a mut KernelBuilder<'b>,
    /// The pair and the line of each swap that has been read.
    pub swaps: Vec<([usize; 2], u32)>,
    pub count: usize,
}

impl StepReader<'_, '_> {
    pub fn list(&mut self, list: Option<Node>) -> Result<Vec<Step>, Finding> {
        let Some(list) = list else {
            return Ok(Vec::new());
        };
        let nodes = list.items()?;
        nodes.into_iter().map(|node| self.step(node)).collect()
    }

    fn step(&mut self, step: Node) -> Result<Step, Finding> {
        self.count += 1;
        if self.count > MOST_STEPS {
            return Err(step.mistake(format!(
                "there are more steps than the limit of {MOST_STEPS}"
            )));
        }
        if !step.value().is_table() {
            return Err(
                step.mistake("a step is a table, as in `{ run = \"main\", over = \"count\" }`")
            );
        }
        step.allow("key of a step", &KINDS.concat())?;
        let Some((keys, subject)) = KINDS
            .iter()
            .find_map(|keys| Some((keys, step.get(keys[0])?)))
        else {
            return Err(step.mistake("a step needs one of `run`, `clear`, `swap` and `repeat`"));
        };
        for entry in step.entries()? {
            if !keys.contains(&entry.key) {
                let message = format!(
                    "`{}` does not go in one step with `{}`",
                    entry.key, subject.key
                );
                return Err(entry.mistake(message));
            }
        }
        match subject.key {
            "run" => Ok(Step::Run {
                kernel: self.kernels.named(subject)?,
                launch: self.launch(step)?,
            }),
            "clear" => Ok(Step::Clear(self.storage(subject)?)),
            "swap" => self.swap(subject),
            _ => {
                let steps = step
                    .get("steps")
                    .ok_or_else(|| step.mistake("`repeat` needs a list of `steps`"))?;
                Ok(Step::Repeat {
                    rounds: subject.count(self.variables, 1)?,
                    steps: self.list(Some(steps))?,
                })
            }
        }
    }

    fn storage(&self, name: Node) -> Result<usize, Finding> {
        name.position(
            "storage buffer or texture",
            self.storage.iter().map(|one| one.name.as_str()),
        )
    }

    fn launch(&self, step: Node) -> Result<Launch, Finding> {
        match (
            step.get("over"),
            step.get("workgroups"),
            step.get("indirect"),
        ) {
            (Some(over), None, None) => Ok(Launch::Over(over.count(self.variables, 3)?)),
            (None, Some(groups), None) => Ok(Launch::Workgroups(groups.count(self.variables, 3)?)),
            (None, None, Some(buffer)) => {
                let storage = self.storage(buffer)?;
                if let StorageKind::Texture(_) = self.storage[storage].kind {
                    return Err(buffer.mistake("`indirect` names a buffer, and this is a texture"));
                }
                Ok(Launch::Indirect {
                    storage,
                    line: buffer.line(),
                })
            }
            _ => {
                Err(step.mistake("`run` needs exactly one of `over`, `workgroups` and `indirect`"))
            }
        }
    }

    fn swap(&mut self, names: Node) -> Result<Step, Finding> {
        let [first, second] = names.pair("two names, as in `[\"state\", \"next_state\"]`")?;
        let pair = [self.storage(first)?, self.storage(second)?];
        if pair[0] == pair[1] {
            return Err(names.mistake("`swap` needs two different names"));
        }
        self.swaps.push((pair, names.line()));
        Ok(Step::Swap {
            pair,
            line: names.line(),
        })
    }
}
