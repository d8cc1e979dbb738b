//! A set of files, and the modules that have been linked from them.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use serde::{Deserialize, Serialize};
use text::suggest::Unknown;

use crate::file::{File, Files};
use crate::link::{Module, link};
use crate::shader::Shader;

/// It never changes. An edit makes another, with [`Self::with`].
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Library {
    files: Vec<Arc<File>>,
    #[serde(skip)]
    modules: Mutex<HashMap<Shader, Arc<Module>>>,
}

impl Library {
    pub fn new(files: impl IntoIterator<Item = File>) -> Self {
        Self::default().with(files)
    }

    /// A copy with these files too. Each takes the place of any that has its path.
    pub fn with(&self, added: impl IntoIterator<Item = File>) -> Self {
        let mut files = self.files.clone();
        for file in added {
            match files.iter_mut().find(|old| old.path == file.path) {
                Some(old) => *old = Arc::new(file),
                None => files.push(Arc::new(file)),
            }
        }
        Self {
            files,
            modules: Mutex::default(),
        }
    }

    pub fn files(&self) -> &[Arc<File>] {
        &self.files
    }

    pub fn get(&self, path: &str) -> Option<&File> {
        self.files
            .iter()
            .find(|file| file.path == path)
            .map(Arc::as_ref)
    }

    /// Like [`Self::get`], for a path that someone has typed.
    pub fn named(&self, path: &str) -> Result<&File, Unknown> {
        let paths = self.files.iter().map(|file| file.path.as_str());
        self.get(path)
            .ok_or_else(|| Unknown::among("shader", path, paths))
    }

    /// Links a shader the first time that it is asked for.
    pub fn module(&self, shader: &Shader) -> Arc<Module> {
        if let Some(module) = self.modules().get(shader) {
            return module.clone();
        }
        let module = Arc::new(self.link(shader, &Files::new()));
        self.modules().insert(shader.clone(), module.clone());
        module
    }

    fn modules(&self) -> std::sync::MutexGuard<'_, HashMap<Shader, Arc<Module>>> {
        self.modules
            .lock()
            .expect("nothing panics while it holds the lock")
    }

    /// Links a shader with the reader's edits. Its bindings are still those of the book's files.
    ///
    /// Panics if the shader names a file that is not here, which is a mistake in a scene.
    pub fn link(&self, shader: &Shader, edits: &Files) -> Module {
        for path in shader.parts.iter().chain([&shader.file]) {
            if let Err(unknown) = self.named(path) {
                panic!("{unknown}");
            }
        }
        link(shader, edits, |path| self.get(path))
    }

    /// Everything that one file declares, with what that needs from the files that it uses.
    pub fn link_whole(&self, file: &File) -> Module {
        // Against an empty original every declaration counts as changed, and so is kept.
        let empty = File {
            path: file.path,
            ..File::default()
        };
        let edits = Files::from([(file.path.to_string(), file.text.clone())]);
        let shader = Shader {
            file: file.path,
            entries: Vec::new(),
            parts: Vec::new(),
        };
        link(&shader, &edits, |path| {
            if file.path == path {
                Some(&empty)
            } else {
                self.get(path)
            }
        })
    }
}
