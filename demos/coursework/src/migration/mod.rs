//! Carries edits of the book's old shader files over to the files that it has now.
//!
//! Stored work before version 3, and links before version 2, name some 190 small files that have
//! since been merged. Each declaration in such an edit takes the place of the book's declaration
//! of that name, in the file that now holds it. The reader's own names travel with their
//! neighbours, and so does every comment.

mod merge;
mod old_files;
mod piece;

use std::cell::LazyCell;
use std::collections::{BTreeMap, BTreeSet};

use wgsl::token::tokens;
use wgsl::{Files, Library};

use merge::Merge;
pub use old_files::new_path;
use old_files::{OldFile, RENAMED_EVERYWHERE};
use piece::{Piece, Renames};

/// The reader's text of one old file.
struct Edit<'a> {
    path: &'a str,
    old: &'static OldFile,
    text: &'a str,
    /// Every name that the text declares.
    declared: BTreeSet<&'a str>,
    /// The reader's own among them, and what each is to be called.
    added: Renames<'a>,
}

/// An exercise's answer, and any other file that is not an old shader, is left as it is.
pub fn migrate(draft: &Files, library: &Library) -> Files {
    let mut unmigrated = Files::new();
    let mut edits = Vec::new();
    for (path, text) in draft {
        match old_files::editable(path).filter(|_| library.get(new_path(path)).is_some()) {
            Some(old) => edits.push(Edit::new(path, old, text)),
            None => {
                unmigrated.insert(path.clone(), text.clone());
            }
        }
    }
    name_additions(&mut edits, library);

    let mut merges = Merges {
        library,
        unmigrated,
        by_path: BTreeMap::new(),
    };
    for edit in &edits {
        merges.add(edit, &edits);
    }
    let mut migrated = merges.unmigrated;
    for (path, merge) in merges.by_path {
        migrated.insert(path.to_owned(), merge.finish());
    }
    migrated
}

impl<'a> Edit<'a> {
    fn new(path: &'a str, old: &'static OldFile, text: &'a str) -> Self {
        Self {
            path,
            old,
            text,
            declared: piece::names(text).collect(),
            added: Renames::new(),
        }
    }

    /// The file in which the book declared one of its names: this one, or one from which the
    /// reader has moved it. `None` for a name of the reader's own.
    fn origin<'e>(&'e self, name: &str, all: &'e [Self]) -> Option<&'e Self> {
        if self.old.declared(name) {
            return Some(self);
        }
        all.iter()
            .find(|other| other.old.declared(name) && !other.declared.contains(name))
    }

    /// What each name that it declares or refers to is now called.
    fn renames(&self, all: &[Self]) -> Renames<'a> {
        let mut renames = Renames::new();
        for (old, new) in RENAMED_EVERYWHERE {
            renames.insert(old, new.to_owned());
        }
        // No file used one with an entry point, so what was added there is its own.
        for other in all.iter().filter(|other| !other.old.declared("main")) {
            for (name, new) in &other.added {
                if !self.declared.contains(name) {
                    renames.insert(name, new.clone());
                }
            }
        }
        if let Some(entry) = self.origin("main", all).and_then(|edit| edit.old.main()) {
            renames.insert("main", entry.to_owned());
        }
        renames.extend(self.added.clone());
        renames
    }
}

/// A name of the reader's must not displace one of the book's, or another of their own that was
/// in a different kernel. So `hue` may become `my_hue`.
fn name_additions(edits: &mut [Edit], library: &Library) {
    // Most drafts add nothing, and need neither of these.
    let in_book: LazyCell<BTreeSet<&str>, _> = LazyCell::new(|| {
        let files = library.files().iter();
        files.flat_map(|file| piece::names(&file.text)).collect()
    });
    let texts: Vec<&str> = edits.iter().map(|edit| edit.text).collect();
    let in_draft: LazyCell<BTreeSet<&str>, _> = LazyCell::new(|| {
        let words = texts.iter().flat_map(|text| tokens(text));
        words.map(|token| token.text).collect()
    });

    let mut given = BTreeSet::new();
    for at in 0..edits.len() {
        let mut added = edits[at].declared.clone();
        added.retain(|name| edits[at].origin(name, edits).is_none());
        for name in added {
            let mut new = name.to_owned();
            while in_book.contains(new.as_str())
                || given.contains(&new)
                || (new != name && in_draft.contains(new.as_str()))
            {
                new.insert_str(0, "my_");
            }
            given.insert(new.clone());
            edits[at].added.insert(name, new);
        }
    }
}

/// The files that are taking in a draft's edits.
struct Merges<'a> {
    library: &'a Library,
    unmigrated: Files,
    by_path: BTreeMap<&'a str, Merge>,
}

impl<'a> Merges<'a> {
    fn file(&mut self, path: &'a str) -> &mut Merge {
        self.by_path.entry(path).or_insert_with(|| {
            let in_book = self.library.get(path).map(|file| &file.text);
            let text = self.unmigrated.get(path).or(in_book);
            Merge::new(path, text.map_or("", String::as_str))
        })
    }

    /// Carries over the `// uses:` paths that the new file lacks.
    fn add_uses(&mut self, home: &'a str, uses: &[&str], all: &[Edit]) {
        let already_used = used_by(home, self.library);
        let in_book = self.library.get(home).map_or("", |file| &file.text);
        let at_home: BTreeSet<&str> = piece::names(in_book).collect();

        for path in uses {
            // Some small files were copied into each file that used them.
            let is_copied = old_files::editable(path).is_some_and(|old| old.is_among(&at_home))
                && all.iter().all(|edit| edit.path != *path);
            if !is_copied && !already_used.contains(new_path(path)) {
                self.file(home).add_use(new_path(path));
            }
        }
    }

    fn add(&mut self, edit: &Edit<'a>, all: &[Edit<'a>]) {
        let home = new_path(edit.path);
        let (uses, code) = without_header(edit.text);
        self.add_uses(home, &uses, all);

        let merge = self.file(home);
        merge.begin(edit.path);
        for (name, new) in &edit.added {
            if name != new {
                merge.note(&format!(
                    "Your `{name}` is now `{new}`, as that name is taken."
                ));
            }
        }

        let renames = edit.renames(all);
        for piece in piece::cut(&code) {
            let text = piece.renamed(&renames);
            let name = piece.name().unwrap_or_default();
            let Some(origin) = edit.origin(name, all) else {
                self.file(home).insert(&text);
                continue;
            };
            if origin.old.is_superseded(name) {
                self.file(home).comment_out(&text);
            } else {
                let path = origin.old.moved(name).unwrap_or(new_path(origin.path));
                let merge = self.file(path);
                merge.begin(edit.path);
                merge.replace(Piece(&text));
            }
        }
    }
}

/// Returns the words on a file's `// uses:` lines, and the rest of its text.
/// The book's `// replaces:` lines no longer mean anything, and are left out.
fn without_header(text: &str) -> (Vec<&str>, String) {
    let mut uses = Vec::new();
    let mut rest = String::new();
    for line in text.split_inclusive('\n') {
        let is_obsolete = line.strip_prefix("// replaces:").is_some_and(|paths| {
            let mut paths = paths.split_whitespace();
            paths.all(|path| old_files::editable(path).is_some())
        });
        if let Some(paths) = line.strip_prefix("// uses:") {
            uses.extend(paths.split_whitespace());
        } else if !is_obsolete {
            rest.push_str(line);
        }
    }
    (uses, rest)
}

/// The file at `path`, and every file that it uses, directly or not.
fn used_by<'a>(path: &'a str, library: &'a Library) -> BTreeSet<&'a str> {
    let mut found = BTreeSet::new();
    let mut pending = vec![path];
    while let Some(path) = pending.pop() {
        if found.insert(path)
            && let Some(file) = library.get(path)
        {
            pending.extend(file.uses.iter().map(String::as_str));
        }
    }
    found
}
