//! Assembles shaders from the files in `shaders/`.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::shaders::ALL;
use crate::suggest::{self, Unknown};

/// One WGSL file, as found at build time.
pub struct File {
    /// Its path below `shaders/`.
    pub path: &'static str,
    pub text: &'static str,
    /// The files named on its `// uses:` lines.
    pub uses: &'static [&'static File],
    /// The files named on its `// replaces:` lines, which it can stand in for.
    pub replaces: &'static [&'static File],
    pub bindings: &'static [Binding],
}

impl File {
    pub fn named(path: &str) -> Result<&'static Self, Unknown> {
        Ok(ALL[suggest::position("shader", path, ALL.iter().map(|file| file.path))?])
    }
}

impl PartialEq for File {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Eq for File {}

impl Hash for File {
    fn hash<H: Hasher>(&self, state: &mut H) {
        std::ptr::hash(self, state);
    }
}

impl std::fmt::Debug for File {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str(self.path)
    }
}

/// A resource in `@group(0)`. Executors find it by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Binding {
    pub name: &'static str,
    pub number: u32,
    pub kind: BindingKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BindingKind {
    Uniform,
    Read,
    ReadWrite,
    Texture,
    StorageTexture,
    Sampler,
}

/// A file with entry points, followed by every file that it needs.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Shader {
    files: Vec<&'static File>,
    rewrite: Option<Arc<Rewrite>>,
}

/// The reader's version of a shader.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Rewrite {
    pub source: String,
    /// The invocations in its workgroup, when `WORKGROUP_SIZE` is `size_override`.
    pub lanes: u32,
    /// 0 if it no longer declares that override.
    pub size_override: u32,
}

impl Shader {
    /// Each of `parts` stands in for the file it replaces, wherever that is used; the last one wins.
    /// This is how a bug switch gets really faulty code into a kernel.
    pub fn new(entry: &'static File, parts: &[&'static File]) -> Self {
        let chosen = |file: &'static File| {
            let part = parts
                .iter()
                .rev()
                .find(|part| **part == file || part.replaces.contains(&file));
            part.copied().unwrap_or(file)
        };
        let mut files = vec![chosen(entry)];
        let mut next = 0;
        while let Some(&user) = files.get(next) {
            for used in user.uses.iter().copied().map(chosen) {
                if !files.contains(&used) {
                    files.push(used);
                }
            }
            next += 1;
        }
        Self {
            files,
            rewrite: None,
        }
    }

    /// `added` is a file that has been appended to the source, and whose bindings must be supplied.
    pub fn rewritten(&self, rewrite: Arc<Rewrite>, added: Option<&'static File>) -> Self {
        Self {
            files: [&self.files, added.as_slice()].concat(),
            rewrite: Some(rewrite),
        }
    }

    pub fn rewrite(&self) -> Option<&Rewrite> {
        self.rewrite.as_deref()
    }

    /// The path of the file with the entry points.
    pub fn name(&self) -> &'static str {
        self.files[0].path
    }

    pub fn files(&self) -> &[&'static File] {
        &self.files
    }

    /// WGSL declarations may come in any order, so the entry file leads and keeps its line numbers.
    pub fn source(&self) -> String {
        self.rewrite().map_or_else(
            || self.files.iter().map(|file| file.text).collect(),
            |own| own.source.clone(),
        )
    }

    /// What to set `WORKGROUP_SIZE` to for a dispatch with these lanes, unless the shader's text fixes its size.
    pub fn size_override(&self, lanes: u32) -> Option<u32> {
        match self.rewrite() {
            Some(own) => Some(own.size_override).filter(|&size| size > 0),
            None => self
                .files
                .iter()
                .any(|file| file.text.contains("override WORKGROUP_SIZE"))
                .then_some(lanes),
        }
    }

    /// Whether it holds one of the book's deliberate bugs.
    pub fn is_faulty(&self) -> bool {
        self.files.iter().any(|file| file.path.contains("/bugs/"))
    }

    pub fn bindings(&self) -> impl Iterator<Item = &'static Binding> + '_ {
        self.files.iter().flat_map(|file| file.bindings)
    }
}

/// The paths on a file's `// uses:` lines.
pub fn used_paths(text: &str) -> impl Iterator<Item = &str> {
    text.lines()
        .filter_map(|line| line.strip_prefix("// uses:"))
        .flat_map(str::split_whitespace)
}
