//! How a plan names the code that it wants run.

use serde::{Deserialize, Serialize};
use text::Name;

/// Some entry points of a file in a library.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Shader {
    pub file: Name,
    /// A kernel's one entry point, or a vertex and a fragment one.
    pub entries: Vec<Name>,
    /// Files whose declarations replace those of the same name; the last one wins.
    /// This is how a bug switch gets really faulty code into a kernel.
    pub parts: Vec<Name>,
}

impl Shader {
    /// The kernel called `main`.
    pub fn new(file: &str, parts: &[&str]) -> Self {
        Self {
            file: Name::new(file),
            entries: vec![Name::new("main")],
            parts: parts.iter().copied().map(Name::new).collect(),
        }
    }

    pub fn render(file: &str, vertex: &str, fragment: &str) -> Self {
        Self {
            entries: vec![Name::new(vertex), Name::new(fragment)],
            ..Self::new(file, &[])
        }
    }

    /// Another kernel of the same file.
    pub fn entry(self, entry: &str) -> Self {
        Self {
            entries: vec![Name::new(entry)],
            ..self
        }
    }

    pub fn with_parts(mut self, parts: &[Name]) -> Self {
        self.parts.extend(parts);
        self
    }
}
