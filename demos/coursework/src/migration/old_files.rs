//! What became of the old shader files. `old-files.json` holds their names, and none of their code.
//!
//! When one of today's files moves, or one of its declarations does, update that table too.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use serde::Deserialize;

/// Names that have changed, whichever file declares them or refers to them.
pub const RENAMED_EVERYWHERE: [(&str, &str); 4] = [
    ("film", "draw"),
    ("Film", "DrawParams"),
    ("develop", "tone_map"),
    ("team", "lanes_per_particle"),
];

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Table {
    /// Today's path for each old one that has gone.
    paths: BTreeMap<String, String>,
    /// The old files that a reader could edit.
    editable: BTreeMap<String, OldFile>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct OldFile {
    /// All that the book declared in it. Any other name in an edit is the reader's own.
    names: Vec<String>,
    /// What its entry point is called, now that it shares a file with another.
    main: Option<String>,
    /// The path of each declaration that did not go with the rest of the file.
    moved: BTreeMap<String, String>,
    /// Declarations that would now be wrong, such as a binding whose number has changed.
    superseded: Vec<String>,
}

static TABLE: LazyLock<Table> = LazyLock::new(|| {
    serde_json::from_str(include_str!("old-files.json")).expect("the tests read this table")
});

/// Where the code of an old file is now. Any other path is returned as it is.
pub fn new_path(path: &str) -> &str {
    TABLE.paths.get(path).map_or(path, String::as_str)
}

pub fn editable(path: &str) -> Option<&'static OldFile> {
    TABLE.editable.get(path)
}

impl OldFile {
    pub fn declared(&self, name: &str) -> bool {
        self.names.iter().any(|own| own == name)
    }

    /// Whether all that it declared is among these.
    pub fn is_among(&self, names: &BTreeSet<&str>) -> bool {
        self.names.iter().all(|own| names.contains(own.as_str()))
    }

    pub fn main(&self) -> Option<&str> {
        self.main.as_deref()
    }

    pub fn moved(&self, name: &str) -> Option<&str> {
        self.moved.get(name).map(String::as_str)
    }

    pub fn is_superseded(&self, name: &str) -> bool {
        self.superseded.iter().any(|own| own == name)
    }
}
