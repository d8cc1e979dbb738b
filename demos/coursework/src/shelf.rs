//! The reader's entries in a browser's storage, one to a key, so that two tabs cannot undo each other's work.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use wgsl::Files;

use crate::entry::{Entry, Unreadable, VERSION, versioned};
use crate::share::entry_id;

pub const PREFIX: &str = "particle-lab:";
/// Where damaged text is moved before its key is used again.
const RESCUED: &str = "rescued:";
/// The key of the list of drafts that an export holds. It is no entry, so it lacks the prefix.
const EXPORTED: &str = "particle-lab-exported";
pub const LARGEST_IMPORT: usize = 8 << 20;

/// The part of `localStorage` that a shelf uses.
pub trait Storage {
    fn keys(&self) -> Vec<String>;
    fn get(&self, key: &str) -> Option<String>;
    /// Leaves the old value if it fails.
    fn set(&mut self, key: &str, value: &str) -> Result<(), Trouble>;
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Trouble {
    #[error(
        "This browser's storage is full, so your latest work is not saved. Export it before you leave."
    )]
    Full,
    #[error("This browser blocks storage, so your work is not saved. Export it before you leave.")]
    Blocked,
    #[error(
        "Your saved work here cannot be opened: {0}. It has been kept as it is, and an export includes it."
    )]
    Stored(Unreadable),
    #[error("That file was not imported: {0}.")]
    Import(Unreadable),
    #[error("That file was not imported: it is not an export of Particle Lab work.")]
    Foreign,
    #[error("That file was not imported: it is over the limit of {} MiB.", LARGEST_IMPORT >> 20)]
    TooLarge,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Export {
    format: String,
    version: u32,
    entries: BTreeMap<String, Entry>,
    /// The raw text of whatever could not be read.
    #[serde(default)]
    unreadable: BTreeMap<String, String>,
}

impl Export {
    /// A name for each draft in it.
    fn drafts(&self) -> BTreeSet<String> {
        self.entries
            .iter()
            .flat_map(|(id, entry)| entry.drafts().map(|draft| entry_id(id, draft)))
            .collect()
    }
}

const FORMAT: &str = "particle-lab-work";

pub struct Shelf<S> {
    storage: S,
    /// What the storage would not take. It lasts as long as the page, and goes into an export.
    unsaved: BTreeMap<String, Unsaved>,
    /// This page's own copy of that list, since the storage may not take it either.
    exported: BTreeSet<String>,
}

struct Unsaved {
    entry: Entry,
    why: Trouble,
    /// What was stored at the time.
    over: Option<String>,
}

impl<S: Storage> Shelf<S> {
    pub fn new(storage: S) -> Self {
        Self {
            storage,
            unsaved: BTreeMap::new(),
            exported: BTreeSet::new(),
        }
    }

    fn raw(&self, id: &str) -> Option<String> {
        self.storage.get(&format!("{PREFIX}{id}"))
    }

    fn stored(&self, id: &str) -> Result<Entry, Unreadable> {
        self.raw(id)
            .map_or(Ok(Entry::default()), |json| Entry::from_json(&json))
    }

    /// Empty if it cannot be read, which [`Self::trouble`] then explains.
    pub fn read(&self, id: &str) -> Entry {
        let stored = self.stored(id).unwrap_or_default();
        match self.unsaved.get(id) {
            None => stored,
            Some(unsaved) if unsaved.over == self.raw(id) => unsaved.entry.clone(),
            // Another tab has managed to save since.
            Some(unsaved) => {
                let mut both = stored;
                both.absorb(unsaved.entry.clone());
                both
            }
        }
    }

    pub fn trouble(&self, id: &str) -> Option<Trouble> {
        self.unsaved
            .get(id)
            .map(|unsaved| unsaved.why.clone())
            .or_else(|| self.stored(id).err().map(Trouble::Stored))
    }

    pub fn ids(&self) -> BTreeSet<String> {
        let stored = self
            .storage
            .keys()
            .into_iter()
            .filter_map(|key| Some(key.strip_prefix(PREFIX)?.to_owned()));
        stored.chain(self.unsaved.keys().cloned()).collect()
    }

    /// Starts from what is stored now, which another tab may have changed.
    pub fn update(&mut self, id: &str, change: impl FnOnce(&mut Entry)) {
        let mut entry = self.read(id);
        change(&mut entry);
        match self
            .make_way(id)
            .and_then(|()| self.storage.set(&format!("{PREFIX}{id}"), &entry.to_json()))
        {
            Ok(()) => self.unsaved.remove(id),
            Err(why) => self.unsaved.insert(
                id.to_owned(),
                Unsaved {
                    entry,
                    why,
                    over: self.raw(id),
                },
            ),
        };
    }

    /// Offers the storage what it would not take before.
    pub fn retry(&mut self) {
        for id in self.unsaved.keys().cloned().collect::<Vec<_>>() {
            self.update(&id, |_| {});
        }
    }

    /// Whether closing the page would lose code: some is neither stored nor in an export.
    pub fn would_lose_code(&self) -> bool {
        self.unsaved.keys().any(|id| {
            let stored = self.stored(id).unwrap_or_default();
            self.unexported(id)
                .iter()
                .any(|draft| !stored.drafts().any(|kept| kept == draft))
        })
    }

    /// The entry's drafts that no export is known to hold.
    pub fn unexported(&self, id: &str) -> Vec<Files> {
        let exported = self.exported();
        self.read(id)
            .drafts()
            .filter(|draft| !exported.contains(&entry_id(id, draft)))
            .cloned()
            .collect()
    }

    fn exported(&self) -> BTreeSet<String> {
        let stored = self
            .storage
            .get(EXPORTED)
            .and_then(|json| serde_json::from_str(&json).ok());
        let stored: BTreeSet<String> = stored.unwrap_or_default();
        &stored | &self.exported
    }

    fn set_exported(&mut self, drafts: BTreeSet<String>) {
        // If this fails, the worst is one reminder too many.
        let _ = self.storage.set(
            EXPORTED,
            &serde_json::to_string(&drafts).expect("plain data"),
        );
        self.exported = drafts;
    }

    fn make_way(&mut self, id: &str) -> Result<(), Trouble> {
        match self.stored(id) {
            Ok(_) => Ok(()),
            // A newer book will want to find it where it left it.
            Err(Unreadable::Newer) => Err(Trouble::Stored(Unreadable::Newer)),
            Err(Unreadable::Damaged(_)) => self.rescue(id, &self.raw(id).unwrap_or_default()),
        }
    }

    fn rescue(&mut self, id: &str, text: &str) -> Result<(), Trouble> {
        let id = id
            .strip_prefix(RESCUED)
            .and_then(|rest| rest.split_once(':'))
            .map_or(id, |(_, id)| id);
        let mut keys = (1..).map(|number| format!("{PREFIX}{RESCUED}{number}:{id}"));
        let free = keys.find(|key| self.storage.get(key).is_none_or(|held| held == text));
        self.storage
            .set(&free.expect("there is no end to the numbers"), text)
    }

    pub fn export(&mut self) -> String {
        let mut export = Export {
            format: FORMAT.to_owned(),
            version: VERSION,
            ..Export::default()
        };
        for id in self.ids() {
            let readable = self.stored(&id).is_ok();
            export.unreadable.extend(
                self.raw(&id)
                    .filter(|_| !readable)
                    .map(|text| (id.clone(), text)),
            );
            if readable || self.unsaved.contains_key(&id) {
                export.entries.insert(
                    id.clone(),
                    Entry {
                        version: VERSION,
                        ..self.read(&id)
                    },
                );
            }
        }
        self.set_exported(export.drafts());
        serde_json::to_string_pretty(&export).expect("plain data")
    }

    /// Returns how many entries the file held. A file with any mistake changes nothing.
    pub fn import(&mut self, json: &str) -> Result<usize, Trouble> {
        if json.len() > LARGEST_IMPORT {
            return Err(Trouble::TooLarge);
        }
        if !json.contains(FORMAT) {
            return Err(Trouble::Foreign);
        }
        let mut export: Export =
            versioned(json.trim_start_matches('\u{feff}')).map_err(Trouble::Import)?;
        export.entries = export
            .entries
            .into_iter()
            .map(|(id, entry)| (id, entry.normalised().upgraded()))
            .collect();
        let held = &self.exported() | &export.drafts();
        let (count, mut outcome) = (export.entries.len(), Ok(()));
        for (id, imported) in export.entries {
            self.update(&id, |entry| entry.absorb(imported));
            outcome = outcome.and(self.trouble(&id).map_or(Ok(()), Err));
        }
        for (id, text) in export.unreadable {
            outcome = outcome.and(self.rescue(&id, &text));
        }
        self.set_exported(held);
        outcome.map(|()| count)
    }
}
