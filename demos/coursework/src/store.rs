//! The reader's entries in a browser's storage.
//! Each has a key of its own, so that two tabs cannot undo each other's work.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use wgsl::{Files, Library};

use crate::entry::{Entry, Unreadable, VERSION, versioned};
use crate::migration::migrate;
use crate::share::entry_id;

const PREFIX: &str = "particle-lab:";
/// Where damaged text is moved before its key is used again.
const RESCUED: &str = "rescued:";
/// The key of the list of drafts that an export holds. It is no entry, so it lacks the prefix.
const EXPORTED: &str = "particle-lab-exported";
pub const LARGEST_IMPORT: usize = 8 << 20;

/// The part of `localStorage` that a store uses.
pub trait Storage {
    fn keys(&self) -> Vec<String>;
    fn get(&self, key: &str) -> Option<String>;
    /// Leaves the old value if it fails.
    fn set(&mut self, key: &str, value: &str) -> Result<(), StoreError>;
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum StoreError {
    #[error(
        "This browser's storage is full, so your latest work is not saved. \
         Export it before you leave."
    )]
    Full,
    #[error("This browser blocks storage, so your work is not saved. Export it before you leave.")]
    Blocked,
    #[error(
        "Your saved work here cannot be opened: {0}. \
         It has been kept as it is, and an export includes it."
    )]
    Stored(Unreadable),
    #[error("That file was not imported: {0}.")]
    Import(Unreadable),
    #[error("That file was not imported: it is not an export of Particle Lab work.")]
    Foreign,
    #[error("That file was not imported: it is over the limit of {} MiB.", LARGEST_IMPORT >> 20)]
    TooLarge,
}

/// What an export calls itself.
const FORMAT: &str = "particle-lab-work";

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

pub struct Store<S> {
    storage: S,
    /// The book's shaders, into which an older entry's edits are merged as it is read.
    library: Arc<Library>,
    /// What the storage would not take. It lasts as long as the page, and goes into an export.
    unsaved: BTreeMap<String, Unsaved>,
    /// This page's own copy of the [`EXPORTED`] list, since the storage may not take that either.
    exported: BTreeSet<String>,
}

struct Unsaved {
    entry: Entry,
    error: StoreError,
    /// What was stored at the time.
    stored: Option<String>,
}

impl<S: Storage> Store<S> {
    pub fn new(storage: S, library: Arc<Library>) -> Self {
        Self {
            storage,
            library,
            unsaved: BTreeMap::new(),
            exported: BTreeSet::new(),
        }
    }

    fn raw(&self, id: &str) -> Option<String> {
        self.storage.get(&format!("{PREFIX}{id}"))
    }

    fn stored(&self, id: &str) -> Result<Entry, Unreadable> {
        match self.raw(id) {
            Some(json) => Entry::from_json(&json, &self.library),
            None => Ok(Entry::default()),
        }
    }

    /// Empty if it cannot be read, which [`Self::error`] then explains.
    pub fn read(&self, id: &str) -> Entry {
        let stored = self.stored(id).unwrap_or_default();
        match self.unsaved.get(id) {
            None => stored,
            Some(unsaved) if unsaved.stored == self.raw(id) => unsaved.entry.clone(),
            // Another tab has managed to save since.
            Some(unsaved) => {
                let mut both = stored;
                both.merge(unsaved.entry.clone());
                both
            }
        }
    }

    /// Why the entry has not been saved, or cannot be read.
    pub fn error(&self, id: &str) -> Option<StoreError> {
        match self.unsaved.get(id) {
            Some(unsaved) => Some(unsaved.error.clone()),
            None => self.stored(id).err().map(StoreError::Stored),
        }
    }

    pub fn ids(&self) -> BTreeSet<String> {
        let mut ids: BTreeSet<String> = self.unsaved.keys().cloned().collect();
        for key in self.storage.keys() {
            if let Some(id) = key.strip_prefix(PREFIX) {
                ids.insert(id.to_owned());
            }
        }
        ids
    }

    /// Starts from what is stored now, which another tab may have changed.
    pub fn update(&mut self, id: &str, change: impl FnOnce(&mut Entry)) {
        let mut entry = self.read(id);
        change(&mut entry);
        self.unsaved.remove(id);
        if let Err(error) = self.write(id, &entry) {
            let stored = self.raw(id);
            let unsaved = Unsaved {
                entry,
                error,
                stored,
            };
            self.unsaved.insert(id.to_owned(), unsaved);
        }
    }

    /// Never overwrites what it cannot read.
    fn write(&mut self, id: &str, entry: &Entry) -> Result<(), StoreError> {
        match self.stored(id) {
            Ok(_) => {}
            // A newer book will want to find it where it left it.
            Err(Unreadable::Newer) => return Err(StoreError::Stored(Unreadable::Newer)),
            Err(Unreadable::Damaged(_)) => self.rescue(id, &self.raw(id).unwrap_or_default())?,
        }
        self.storage.set(&format!("{PREFIX}{id}"), &entry.to_json())
    }

    /// Keeps unreadable text under the first free key of the form `rescued:N:ID`.
    fn rescue(&mut self, id: &str, text: &str) -> Result<(), StoreError> {
        let rescued_before = id
            .strip_prefix(RESCUED)
            .and_then(|rest| rest.split_once(':'));
        let id = rescued_before.map_or(id, |(_number, id)| id);
        let mut keys = (1..).map(|number| format!("{PREFIX}{RESCUED}{number}:{id}"));
        let free = keys.find(|key| self.storage.get(key).is_none_or(|held| held == text));
        self.storage
            .set(&free.expect("there is no end to the numbers"), text)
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
        let is_exported = |draft: &Files| exported.contains(&entry_id(id, draft));
        let mut drafts: Vec<Files> = self.read(id).drafts().cloned().collect();
        drafts.retain(|draft| !is_exported(draft));

        // An older version's export holds a draft as it was before it was migrated.
        if let Ok(old) = versioned::<Entry>(&self.raw(id).unwrap_or_default())
            && old.version < VERSION
        {
            for draft in old.drafts().filter(|draft| is_exported(draft)) {
                let migrated = migrate(draft, &self.library);
                drafts.retain(|draft| *draft != migrated);
            }
        }
        drafts
    }

    fn exported(&self) -> BTreeSet<String> {
        let json = self.storage.get(EXPORTED).unwrap_or_default();
        let stored: BTreeSet<String> = serde_json::from_str(&json).unwrap_or_default();
        &stored | &self.exported
    }

    fn set_exported(&mut self, drafts: BTreeSet<String>) {
        let json = serde_json::to_string(&drafts).expect("plain data");
        // If this fails, the worst is one reminder too many.
        let _ = self.storage.set(EXPORTED, &json);
        self.exported = drafts;
    }

    pub fn export(&mut self) -> String {
        let mut export = Export {
            format: FORMAT.to_owned(),
            version: VERSION,
            ..Export::default()
        };
        for id in self.ids() {
            let is_readable = self.stored(&id).is_ok();
            if !is_readable && let Some(text) = self.raw(&id) {
                export.unreadable.insert(id.clone(), text);
            }
            if is_readable || self.unsaved.contains_key(&id) {
                let mut entry = self.read(&id);
                entry.version = VERSION;
                export.entries.insert(id, entry);
            }
        }
        self.set_exported(export.drafts());
        serde_json::to_string_pretty(&export).expect("plain data")
    }

    /// Returns how many entries the file held. A file with any mistake changes nothing.
    pub fn import(&mut self, json: &str) -> Result<usize, StoreError> {
        if json.len() > LARGEST_IMPORT {
            return Err(StoreError::TooLarge);
        }
        if !json.contains(FORMAT) {
            return Err(StoreError::Foreign);
        }
        let json = json.trim_start_matches('\u{feff}');
        let mut export: Export = versioned(json).map_err(StoreError::Import)?;
        for entry in export.entries.values_mut() {
            entry.version = export.version;
            entry.normalise();
            entry.upgrade(&self.library);
        }
        let exported = &self.exported() | &export.drafts();
        let count = export.entries.len();

        // What the storage refuses still lasts as long as the page, so one failure stops nothing.
        let mut errors = Vec::new();
        for (id, imported) in export.entries {
            self.update(&id, |entry| entry.merge(imported));
            errors.extend(self.error(&id));
        }
        for (id, text) in export.unreadable {
            errors.extend(self.rescue(&id, &text).err());
        }
        self.set_exported(exported);
        match errors.into_iter().next() {
            Some(error) => Err(error),
            None => Ok(count),
        }
    }
}
