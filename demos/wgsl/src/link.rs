//! Joins files into one module.
//!
//! Where two files declare one name, a part wins over the shader's own file, and that over the
//! files that it uses. Whatever the entry points cannot reach is then left out.

use std::collections::{HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};

use text::Name;

use crate::binding::Binding;
use crate::declaration::{Declaration, declarations};
use crate::file::{File, Files, used_paths};
use crate::listing::Listing;
use crate::shader::Shader;

/// A linked shader: valid WGSL on its own, and what an executor must know to run it.
#[derive(Debug)]
pub struct Module {
    pub shader: Shader,
    pub source: String,
    /// Maps the lines of the source back to their files.
    pub listing: Listing,
    /// Those that the entry points can reach.
    pub bindings: Vec<Binding>,
    /// The names of those, and of the others that its files declare.
    pub declared_bindings: Vec<Name>,
    /// Those that are in the source only for an edit that the entry points cannot reach.
    pub idle_bindings: Vec<Name>,
    /// The files that have code in it, starting with the shader's own.
    pub files: Vec<Name>,
    /// The running declarations that have taken the place of another file's.
    pub replacements: Vec<Replacement>,
    /// The edited files whose changes the entry points can reach.
    pub edits_in_use: Vec<Name>,
    /// Whether it declares `override WORKGROUP_SIZE`, which lets a dispatch choose.
    pub takes_size: bool,
    pub is_bug: bool,
    pub is_guarded: bool,
    /// Pipelines are looked up on every dispatch, and hashing the whole source would be slow.
    fingerprint: u64,
}

#[derive(Debug)]
pub struct Replacement {
    pub name: String,
    /// The file whose declaration is left out.
    pub replaced: Name,
    pub by: Name,
    pub is_bug: bool,
}

impl PartialEq for Module {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
            || (self.shader.entries == other.shader.entries && self.source == other.source)
    }
}

impl Eq for Module {}

impl Hash for Module {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.fingerprint.hash(state);
    }
}

/// A file as it is to be linked.
struct Unit<'a> {
    file: &'a File,
    edit: Option<&'a str>,
    declarations: Vec<Declaration<'a>>,
}

impl<'a> Unit<'a> {
    fn new(file: &'a File, edits: &'a Files) -> Self {
        let edit = edits.get(file.path.as_str()).filter(|_| !file.is_read_only);
        let edit = edit.map(String::as_str);
        Self {
            file,
            edit,
            declarations: declarations(edit.unwrap_or(&file.text)),
        }
    }

    /// An edit can name more files. It cannot lose any, so it may start from a blank page.
    fn uses(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let own = self.file.uses.iter().map(String::as_str);
        own.chain(used_paths(self.edit.unwrap_or_default()))
    }

    fn changed_names(&self) -> Vec<&'a str> {
        let changed = self.edit.map(|edit| self.file.changed_names(edit));
        changed.unwrap_or_default()
    }
}

struct Linker<'a> {
    /// In order of precedence.
    units: Vec<Unit<'a>>,
    /// For each name, the position of the unit whose declaration counts.
    owners: HashMap<&'a str, usize>,
}

pub(crate) fn link<'a>(
    shader: &'a Shader,
    edits: &'a Files,
    find: impl Fn(&str) -> Option<&'a File>,
) -> Module {
    let mut paths: Vec<&str> = shader.parts.iter().rev().map(Name::as_str).collect();
    paths.push(&shader.file);
    let mut units: Vec<Unit> = Vec::new();
    let mut next = 0;
    while let Some(&path) = paths.get(next) {
        next += 1;
        // A reader may be half-way through typing a path. The compiler will say what is missing.
        let Some(file) = find(path) else { continue };
        if !units.iter().any(|unit| unit.file.path == file.path) {
            let unit = Unit::new(file, edits);
            paths.extend(unit.uses());
            units.push(unit);
        }
    }

    let mut owners = HashMap::new();
    for (position, unit) in units.iter().enumerate() {
        for name in unit.declarations.iter().filter_map(|one| one.name) {
            owners.entry(name).or_insert(position);
        }
    }
    Linker { units, owners }.finish(shader)
}

impl<'a> Linker<'a> {
    fn owns(&self, position: usize, name: &str) -> bool {
        self.owners.get(name) == Some(&position)
    }

    fn replaces_a_binding(&self) -> bool {
        self.units.iter().enumerate().any(|(position, unit)| {
            let mut bindings = unit.file.bindings.iter();
            bindings.any(|binding| !self.owns(position, &binding.name))
        })
    }

    /// The declared names among `pending`, and all that those lead to.
    fn reachable(&self, mut pending: Vec<&'a str>) -> HashSet<&'a str> {
        let mut references: HashMap<&str, Vec<&str>> = HashMap::new();
        for (position, unit) in self.units.iter().enumerate() {
            for declaration in &unit.declarations {
                let words = declaration.references().into_iter().map(|token| token.text);
                match declaration.name {
                    Some(name) if !self.owns(position, name) => {}
                    Some(name) => references.entry(name).or_default().extend(words),
                    None => pending.extend(words),
                }
            }
        }
        let mut reached = HashSet::new();
        while let Some(name) = pending.pop() {
            if let Some(words) = references.remove(name) {
                reached.insert(name);
                pending.extend(words);
            }
        }
        reached
    }

    fn finish(&self, shader: &'a Shader) -> Module {
        let mut roots: Vec<&str> = shader.entries.iter().map(Name::as_str).collect();
        let running = self.reachable(roots.clone());
        // A mistake in a function that nothing calls yet should still be reported.
        // But another kernel's code may not be valid with this one's view of a buffer.
        let is_rebound = self.replaces_a_binding();
        for unit in &self.units {
            if unit.file.path == shader.file || !is_rebound {
                roots.extend(unit.changed_names());
            }
        }
        let kept = self.reachable(roots);

        // The shader's own file leads, so that it keeps its line numbers.
        let mut units: Vec<(usize, &Unit)> = self.units.iter().enumerate().collect();
        units.sort_by_key(|(_, unit)| unit.file.path != shader.file);

        let mut module = Module::empty(shader);
        for (position, unit) in units {
            let path = unit.file.path;
            let is_kept = |name: &str| self.owns(position, name) && kept.contains(name);
            let is_running = |name: &str| self.owns(position, name) && running.contains(name);
            let names = || unit.declarations.iter().filter_map(|one| one.name);

            for binding in &unit.file.bindings {
                if self.owns(position, &binding.name) {
                    module.declared_bindings.push(binding.name);
                }
                if is_running(&binding.name) {
                    module.bindings.push(binding.clone());
                } else if is_kept(&binding.name) {
                    module.idle_bindings.push(binding.name);
                }
            }
            for name in names().filter(|name| running.contains(name)) {
                let owner = self.units[self.owners[name]].file;
                if owner.path != path {
                    module.replacements.push(Replacement {
                        name: name.to_owned(),
                        replaced: path,
                        by: owner.path,
                        is_bug: owner.is_bug,
                    });
                }
            }
            let changed = unit.changed_names();
            let runs = names().any(is_running);
            if unit.edit.is_some()
                && runs
                && (changed.is_empty() || changed.into_iter().any(is_running))
            {
                module.edits_in_use.push(path);
            }
            if runs {
                module.files.push(path);
                module.is_bug |= unit.file.is_bug;
                module.is_guarded |= unit.file.is_guarded;
            }
            if path == shader.file || unit.edit.is_some() || names().any(is_kept) {
                let pieces = unit.declarations.iter().map(|one| match one.name {
                    Some(name) if !is_kept(name) => blanked(one.text),
                    _ => one.text.to_owned(),
                });
                module.listing.push(&path, &pieces.collect::<String>());
            }
        }
        module.takes_size = kept.contains("WORKGROUP_SIZE");
        module.source = module.listing.source();
        let mut hasher = DefaultHasher::new();
        module.source.hash(&mut hasher);
        module.fingerprint = hasher.finish();
        module
    }
}

impl Module {
    /// The source for a person to read, without the gaps where declarations were left out.
    pub fn to_text(&self) -> String {
        let mut lines: Vec<&str> = self.source.lines().map(str::trim_end).collect();
        lines.dedup_by(|line, previous| line.is_empty() && previous.is_empty());
        lines.join("\n").trim().to_owned() + "\n"
    }

    fn empty(shader: &Shader) -> Self {
        Self {
            shader: shader.clone(),
            source: String::new(),
            listing: Listing::default(),
            bindings: Vec::new(),
            declared_bindings: Vec::new(),
            idle_bindings: Vec::new(),
            files: Vec::new(),
            replacements: Vec::new(),
            edits_in_use: Vec::new(),
            takes_size: false,
            is_bug: false,
            is_guarded: false,
            fingerprint: 0,
        }
    }
}

/// Space that leaves whatever follows on the same line and in the same column.
fn blanked(text: &str) -> String {
    let last_line = text.rsplit('\n').next().unwrap_or_default();
    "\n".repeat(text.matches('\n').count()) + &" ".repeat(last_line.len())
}
