//! One WGSL file, and the comment lines by which it says how it is to be treated.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use text::Name;

use crate::binding::Binding;
use crate::declaration::{Declaration, declarations};

/// The reader's text for each file that they have changed, by path.
pub type Files = BTreeMap<String, String>;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct File {
    /// Its path below `shaders/`.
    pub path: Name,
    pub text: String,
    /// The paths on its `// uses:` lines.
    pub uses: Vec<String>,
    /// Those that it declares itself.
    pub bindings: Vec<Binding>,
    /// `// flags: bug`. It is wrong on purpose, and the interpreter disorders its lanes to show it.
    pub is_bug: bool,
    /// `// flags: read-only`. The drawing passes or the page rely on it, so it takes no edits.
    pub is_read_only: bool,
    /// It is a reader's code, in which every loop has been given a guard and stops by itself.
    pub is_guarded: bool,
}

impl File {
    /// Its bindings are left for reflection to fill in.
    pub fn new(path: Name, text: &str) -> Self {
        let has_flag = |flag| header(text, "// flags:").any(|given| given == flag);
        Self {
            path,
            text: text.to_owned(),
            uses: used_paths(text).map(str::to_owned).collect(),
            bindings: Vec::new(),
            is_bug: has_flag("bug"),
            is_read_only: has_flag("read-only"),
            is_guarded: false,
        }
    }

    /// The names whose code an edit of this file changes or adds.
    pub fn changed_names<'a>(&self, edit: &'a str) -> Vec<&'a str> {
        let originals = declarations(&self.text);
        let is_changed = |new: &Declaration| !originals.iter().any(|old| old.has_same_code(new));
        let changed = declarations(edit).into_iter().filter(is_changed);
        changed.filter_map(|new| new.name).collect()
    }
}

pub(crate) fn used_paths(text: &str) -> impl Iterator<Item = &str> {
    header(text, "// uses:")
}

/// The words on the lines that start with `key`.
fn header<'a>(text: &'a str, key: &'a str) -> impl Iterator<Item = &'a str> {
    let lines = text.lines().filter_map(move |line| line.strip_prefix(key));
    lines.flat_map(str::split_whitespace)
}
