//! What is kept of the reader's work on one exercise, question or lab.

use serde::{Deserialize, Serialize};
use text::normalised;
use wgsl::{Files, Library};

use crate::migration::migrate;

/// Raise this, and extend [`Entry::upgrade`], when a change would misread what is already stored.
pub const VERSION: u32 = 3;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Entry {
    pub version: u32,
    /// Each file that differs from the book's. An exercise has one.
    pub draft: Files,
    /// Drafts that something other than the reader's typing has displaced.
    pub others: Vec<Files>,
    /// What Reset took out of each file, until that file is next changed.
    pub removed: Files,
    /// What the grader made of the drafts, and of the latest answer that passed.
    pub grades: Vec<Grade>,
    /// A question has had its right answer, or one of the grades is a pass.
    pub solved: bool,
    /// How many hints are open.
    pub hints: u32,
    /// The choice that was last made in a question.
    pub choice: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Grade {
    pub draft: Files,
    pub passed: bool,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Unreadable {
    #[error("it was saved by a newer version of this book")]
    Newer,
    #[error("it is damaged ({0})")]
    Damaged(String),
}

/// Reads any JSON that says which version of the format it is in.
pub(crate) fn versioned<T: serde::de::DeserializeOwned>(json: &str) -> Result<T, Unreadable> {
    #[derive(Deserialize)]
    struct Versioned {
        version: std::num::NonZeroU32,
    }
    let damaged = |error: serde_json::Error| {
        Unreadable::Damaged(error.to_string().chars().take(120).collect())
    };
    let Versioned { version } = serde_json::from_str(json).map_err(damaged)?;
    if version.get() > VERSION {
        return Err(Unreadable::Newer);
    }
    serde_json::from_str(json).map_err(damaged)
}

impl Entry {
    /// `library` holds the book's shaders, into which an older version's edits are merged.
    pub fn from_json(json: &str, library: &Library) -> Result<Self, Unreadable> {
        let mut entry: Self = versioned(json)?;
        entry.upgrade(library);
        Ok(entry)
    }

    pub fn to_json(&self) -> String {
        let mut entry = self.clone();
        entry.version = VERSION;
        serde_json::to_string(&entry).expect("plain data")
    }

    /// Makes an entry of any version into what this version would have stored.
    pub(crate) fn upgrade(&mut self, library: &Library) {
        if self.version < 3 {
            self.migrate_shaders(library);
        }
        self.version = VERSION;
        // Version 1 does not say which text passed.
        // The draft has the credit until a Check says otherwise.
        let is_question = self.choice.is_some() && self.draft.is_empty();
        if self.solved && !is_question && !self.grades.iter().any(|grade| grade.passed) {
            self.merge_grade(Grade {
                draft: self.draft.clone(),
                passed: true,
            });
        }
    }

    fn migrate_shaders(&mut self, library: &Library) {
        // What Reset took out may now share a file with the draft, so it is migrated in company.
        let mut before_reset = self.draft.clone();
        before_reset.append(&mut self.removed);
        let was_reset = before_reset != self.draft;
        self.draft = migrate(&self.draft, library);
        if was_reset {
            self.note_reset(migrate(&before_reset, library));
        }
        for other in &mut self.others {
            *other = migrate(other, library);
        }
    }

    /// An export may have been through an editor that changed its line endings.
    pub(crate) fn normalise(&mut self) {
        let mut all = vec![&mut self.draft, &mut self.removed];
        all.extend(&mut self.others);
        all.extend(self.grades.iter_mut().map(|grade| &mut grade.draft));
        for text in all.into_iter().flat_map(Files::values_mut) {
            *text = normalised(text);
        }
    }

    /// All the code that the reader means to keep.
    pub fn drafts(&self) -> impl Iterator<Item = &Files> {
        let drafts = std::iter::once(&self.draft).chain(&self.others);
        drafts
            .filter(|draft| !draft.is_empty())
            .chain(self.passes())
    }

    /// The reader has changed `seen` into `revised`.
    /// If another tab has changed it too, that tab's draft is kept.
    pub fn revise(&mut self, seen: &Files, revised: Files) {
        self.removed
            .retain(|path, _| seen.get(path) == revised.get(path));
        if self.draft == *seen {
            self.draft = revised;
        } else {
            self.bring_forward(revised);
        }
    }

    /// Notes what a Reset took out, given the draft before it.
    pub fn note_reset(&mut self, mut before: Files) {
        before.retain(|path, text| self.draft.get(path) != Some(text));
        self.removed.append(&mut before);
    }

    /// Puts back what Reset took out.
    pub fn restore(&mut self) {
        let mut restored = self.draft.clone();
        restored.append(&mut self.removed);
        self.bring_forward(restored);
    }

    /// Brings the next of the other drafts to the front, and sends this one to the back.
    pub fn rotate(&mut self) {
        if !self.others.is_empty() {
            let next = self.others.remove(0);
            let shown = std::mem::replace(&mut self.draft, next);
            self.set_aside(shown);
        }
    }

    /// Makes this the draft. The one that it displaces is kept, unless this has all that it had.
    pub fn bring_forward(&mut self, draft: Files) {
        self.others.retain(|other| *other != draft);
        let displaced = std::mem::replace(&mut self.draft, draft);
        let is_lost = |(path, text)| self.draft.get(path) != Some(text);
        if displaced.iter().any(is_lost) {
            self.set_aside(displaced);
        }
    }

    fn set_aside(&mut self, draft: Files) {
        if !draft.is_empty() && draft != self.draft && !self.others.contains(&draft) {
            self.others.push(draft);
        }
    }

    /// Takes in an imported entry, whose draft comes to the front. Neither side loses a draft.
    pub fn merge(&mut self, imported: Self) {
        self.solved |= imported.solved;
        self.hints = self.hints.max(imported.hints);
        self.choice = imported.choice.or(self.choice);
        for (path, text) in imported.removed {
            self.removed.entry(path).or_insert(text);
        }
        for grade in imported.grades {
            self.merge_grade(grade);
        }
        let mut drafts = vec![imported.draft, std::mem::take(&mut self.draft)];
        drafts.append(&mut self.others);
        drafts.extend(imported.others);
        for draft in drafts {
            if self.draft.is_empty() {
                self.draft = draft;
            } else {
                self.set_aside(draft);
            }
        }
    }

    /// Records a Check, whose text may no longer be the draft.
    pub fn record(&mut self, new: Grade) {
        self.grades.retain(|old| {
            let is_held = old.draft == self.draft || self.others.contains(&old.draft);
            let is_latest_pass = old.passed && !new.passed;
            old.draft != new.draft && !old.draft.is_empty() && (is_held || is_latest_pass)
        });
        self.merge_grade(new);
    }

    /// Where two grades of one text disagree, the failure stands: it came with a counterexample.
    fn merge_grade(&mut self, new: Grade) {
        match self.grades.iter_mut().find(|old| old.draft == new.draft) {
            Some(old) => old.passed &= new.passed,
            None => self.grades.push(new),
        }
        self.solved = self.grades.iter().any(|grade| grade.passed);
    }

    /// An empty draft is the starter, which fails.
    /// A pass beside one is for an answer that version 1 did not keep.
    fn passes(&self) -> impl Iterator<Item = &Files> {
        self.grades
            .iter()
            .filter(|grade| grade.passed && !grade.draft.is_empty())
            .map(|grade| &grade.draft)
    }

    pub fn draft_has_passed(&self) -> bool {
        self.passes().any(|passed| *passed == self.draft)
    }

    /// The latest answer that passed, if the draft has not.
    pub fn earlier_pass(&self) -> Option<&Files> {
        self.passes().last().filter(|_| !self.draft_has_passed())
    }
}
