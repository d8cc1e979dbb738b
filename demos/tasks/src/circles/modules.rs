//! Reads a crate's modules, and finds the ones that a path goes through.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use proc_macro2::{Spacing, TokenStream, TokenTree};
use syn::visit::{self, Visit};
use syn::{Item, ItemMod, UseTree};

/// The segments of a path. A module goes by its path from the crate's root, whose own is empty.
pub type Segments = Vec<String>;

#[derive(Default)]
pub struct Module {
    /// The names of the items that it defines.
    items: BTreeSet<String>,
    /// The names that it imports, and their paths.
    imports: BTreeMap<String, Segments>,
    globs: Vec<Segments>,
    /// Every path that it mentions. One that may name a module ends in `self`.
    pub paths: BTreeSet<Segments>,
}

/// The modules that a path goes through, and whether it arrives at something that they declare.
#[derive(Default)]
pub struct Route {
    pub modules: Vec<Segments>,
    arrives: bool,
}

#[derive(Default)]
pub struct Crate {
    pub modules: BTreeMap<Segments, Module>,
}

impl Crate {
    /// `folder` holds the files of the modules that `source` declares.
    pub fn read(source: &str, folder: &Path) -> Self {
        let mut whole = Self::default();
        whole.add(Vec::new(), &syn::parse_file(source).unwrap().items, folder);
        whole
    }

    fn add(&mut self, name: Segments, items: &[Item], folder: &Path) {
        let mut module = Module::default();
        for item in items {
            if let Item::Mod(child) = item {
                let own = child.ident.to_string();
                let items = items_of(child, folder);
                self.add(joined(&name, [&own]), &items, &folder.join(own));
            } else {
                module.items.extend(name_of(item));
                module.visit_item(item);
            }
        }
        self.modules.insert(name, module);
    }

    /// Follows a path, as written in the module `from`, through any imports and re-exports.
    pub fn route(&self, from: &[String], path: &[String]) -> Route {
        self.follow(from, path, &[])
    }

    /// `pending` holds the imports that are being followed. None can be the answer to itself.
    fn follow(&self, at: &[String], path: &[String], pending: &[&Segments]) -> Route {
        let mut route = match path.split_first() {
            None => Route {
                modules: Vec::new(),
                arrives: true,
            },
            Some((first, rest)) => match first.as_str() {
                "crate" => self.follow(&[], rest, pending),
                "self" => self.follow(at, rest, pending),
                "super" => self.follow(&at[..at.len() - 1], rest, pending),
                _ => self.look_up(at, first, rest, pending),
            },
        };
        route.modules.push(at.to_vec());
        route
    }

    fn look_up(
        &self,
        at: &[String],
        name: &String,
        rest: &[String],
        pending: &[&Segments],
    ) -> Route {
        let module = &self.modules[at];
        let child = joined(at, [name]);
        // By itself, a module's name in an expression is a variable's.
        if !rest.is_empty() && self.modules.contains_key(&child) {
            return self.follow(&child, rest, pending);
        }
        if module.items.contains(name) {
            return self.follow(at, &[], pending);
        }
        let through = |import: &Segments, tail: &[String]| {
            if pending.iter().any(|other| std::ptr::eq(*other, import)) {
                return Route::default();
            }
            self.follow(at, &joined(import, tail), &[pending, &[import]].concat())
        };
        if let Some(import) = module.imports.get(name) {
            return through(import, rest);
        }
        let whole = joined(std::slice::from_ref(name), rest);
        let mut routes = module.globs.iter().map(|glob| through(glob, &whole));
        routes.find(|route| route.arrives).unwrap_or_default()
    }
}

fn joined<'a>(start: &[String], end: impl IntoIterator<Item = &'a String>) -> Segments {
    let mut whole = start.to_vec();
    whole.extend(end.into_iter().cloned());
    whole
}

fn items_of(module: &ItemMod, folder: &Path) -> Vec<Item> {
    if let Some((_, items)) = &module.content {
        return items.clone();
    }
    let path = folder.join(module.ident.to_string());
    let source = fs::read_to_string(path.with_extension("rs"))
        .or_else(|_| fs::read_to_string(path.join("mod.rs")))
        .unwrap_or_else(|error| panic!("cannot read the module {}: {error}", path.display()));
    syn::parse_file(&source).unwrap().items
}

fn name_of(item: &Item) -> Option<String> {
    let name = match item {
        Item::Const(item) => &item.ident,
        Item::Enum(item) => &item.ident,
        Item::Fn(item) => &item.sig.ident,
        Item::Macro(item) => item.ident.as_ref()?,
        Item::Static(item) => &item.ident,
        Item::Struct(item) => &item.ident,
        Item::Trait(item) => &item.ident,
        Item::Type(item) => &item.ident,
        _ => return None,
    };
    Some(name.to_string())
}

impl Module {
    fn note_use(&mut self, mut path: Segments, tree: &UseTree) {
        match tree {
            UseTree::Path(step) => {
                path.push(step.ident.to_string());
                return self.note_use(path, &step.tree);
            }
            UseTree::Group(group) => {
                for tree in &group.items {
                    self.note_use(path.clone(), tree);
                }
                return;
            }
            UseTree::Glob(_) => self.globs.push(path.clone()),
            UseTree::Name(end) => {
                if end.ident != "self" {
                    path.push(end.ident.to_string());
                }
                self.imports
                    .insert(path[path.len() - 1].clone(), path.clone());
            }
            UseTree::Rename(end) => {
                path.push(end.ident.to_string());
                self.imports.insert(end.rename.to_string(), path.clone());
            }
        }
        path.push("self".to_owned());
        self.paths.insert(path);
    }

    /// A macro's input has no syntax tree, so any words joined by `::` count as a path.
    fn note_tokens(&mut self, tokens: TokenStream) {
        let mut path = Vec::new();
        let mut in_separator = false;
        for token in tokens {
            match token {
                TokenTree::Punct(mark) if mark.as_char() == ':' => {
                    in_separator |= mark.spacing() == Spacing::Joint;
                    continue;
                }
                TokenTree::Ident(word) => {
                    if !in_separator {
                        self.paths.insert(std::mem::take(&mut path));
                    }
                    path.push(word.to_string());
                }
                TokenTree::Group(group) => self.note_tokens(group.stream()),
                TokenTree::Punct(_) | TokenTree::Literal(_) => {}
            }
            in_separator = false;
        }
        self.paths.insert(path);
    }
}

impl Visit<'_> for Module {
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.note_use(Vec::new(), &item.tree);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        let segments = path.segments.iter().map(|part| part.ident.to_string());
        self.paths.insert(segments.collect());
        visit::visit_path(self, path);
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        self.note_tokens(call.tokens.clone());
        self.visit_path(&call.path);
    }
}
